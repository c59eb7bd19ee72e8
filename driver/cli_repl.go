package driver

import (
	"context"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/morphc/morphc/driver/repl"
	"github.com/morphc/morphc/sdk/lang"
)

func (c *cli) replCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "repl",
		Short: "Run code one entry at a time",
		Args:  cobra.NoArgs,
		RunE:  c.action(func(ctx context.Context, _ []string) error { return c.repl(ctx) }),
	}
	cmd.Flags().StringVar(&c.lang, "lang", "", "the `language` (default: the first that has a REPL)")
	return cmd
}

func (c *cli) repl(ctx context.Context) error {
	language, err := c.interactiveLanguage()
	if err != nil {
		return err
	}
	// In the REPL, Ctrl-C stops an entry and not the command.
	signal.Stop(c.signals)
	c.stopOn(syscall.SIGTERM, syscall.SIGHUP)
	c.status, err = repl.Run(ctx, repl.Config{
		Registry:    c.compiler.registry,
		Language:    language,
		Stdin:       c.Stdin,
		Stdout:      c.Stdout,
		Stderr:      c.Stderr,
		Diagnostics: c.format(),
		HistoryFile: repl.HistoryFile(c.getenv, language.Info().Name),
	})
	return err
}

func (c *cli) interactiveLanguage() (lang.Interactive, error) {
	var names []string
	for _, language := range c.compiler.registry.Languages() {
		if interactive, ok := language.(lang.Interactive); ok {
			if names = append(names, language.Info().Name); c.lang == "" || c.lang == language.Info().Name {
				return interactive, nil
			}
		}
	}
	return nil, unknownChoice("interactive language", c.lang, names)
}
