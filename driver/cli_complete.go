package driver

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// completions gives the values of the flags that name something which the packages offer.
var completions = map[string]func(*Compiler) []string{
	"backend":     (*Compiler).Backends,
	"emit":        (*Compiler).emitKinds,
	"lang":        (*Compiler).languageNames,
	"pipeline":    func(c *Compiler) []string { return c.registry.Pipelines().Names() },
	"passes":      (*Compiler).passIDs,
	"print-after": func(c *Compiler) []string { return append(c.passIDs(), "all") },
}

// addCompletions lets the shell complete the values of flags.
func (c *cli) addCompletions(root *cobra.Command) {
	for _, cmd := range append(root.Commands(), root) {
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if complete := c.completerOf(flag); complete != nil {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // the flag exists, and is registered once
			}
		})
	}
}

func (c *cli) completerOf(flag *pflag.Flag) cobra.CompletionFunc {
	if choice, ok := flag.Value.(*choiceFlag); ok {
		return cobra.FixedCompletions(choice.choices, cobra.ShellCompDirectiveNoFileComp)
	}
	values := completions[flag.Name]
	if values == nil {
		return nil
	}
	return func(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
		compiler, err := New(c.Config)
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		earlier := typed[:strings.LastIndex(typed, ",")+1] // of a list
		for _, value := range values(compiler) {
			if strings.HasPrefix(earlier+value, typed) {
				words = append(words, earlier+value)
			}
		}
		// With no word left, the shell offers files, as --pipeline may want.
		return words, cobra.ShellCompDirectiveDefault
	}
}

func (c *Compiler) languageNames() (names []string) {
	for _, language := range c.registry.Languages() {
		names = append(names, language.Info().Name)
	}
	return names
}

func (c *Compiler) passIDs() (ids []string) {
	for _, contents := range c.registry.Packages() {
		ids = append(ids, contents.Passes...)
	}
	return ids
}
