package repl

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
)

// command is an entry that starts with a colon, and speaks to the REPL itself.
type command struct {
	name, operand, help string // operand is "" if it takes none
	run                 func(ctx context.Context, argument string) error
}

func (r *repl) commands() []command {
	list := []command{
		{"type", "EXPRESSION", "show its type, without running it", r.showType},
		{"nir", "CODE", "show the optimized NIR of an entry, or of a named method", r.showNIR},
	}
	for _, provider := range r.Registry.Hosts() {
		name := provider.Host.Name()
		list = append(list, command{name, "CODE", "show what the " + name + " back end makes of that NIR",
			func(ctx context.Context, code string) error { return r.showHostCode(ctx, provider, code) }})
	}
	return append(list,
		command{"help", "", "show this list", r.showHelp},
		command{"quit", "", "leave; so does Ctrl-D", func(context.Context, string) error { return &interp.Exit{} }})
}

func splitCommand(entry string) (name, argument string, ok bool) {
	name, ok = strings.CutPrefix(strings.TrimSpace(entry), ":")
	if end := strings.IndexFunc(name, unicode.IsSpace); end >= 0 {
		name, argument = name[:end], strings.TrimSpace(name[end:])
	}
	return name, argument, ok
}

// runCommand runs the first command whose name starts with name.
func (r *repl) runCommand(ctx context.Context, name, argument string) error {
	commands := r.commands()
	i := slices.IndexFunc(commands, func(c command) bool { return strings.HasPrefix(c.name, name) })
	if i < 0 || name == "" {
		return fmt.Errorf("there is no command :%s; :help lists them", name)
	}
	c := commands[i]
	if (argument == "") != (c.operand == "") {
		return fmt.Errorf("write it as %s", c.usage())
	}
	return c.run(ctx, argument)
}

func (c command) usage() string { return strings.TrimSpace(":" + c.name + " " + c.operand) }

func (r *repl) showHelp(context.Context, string) error {
	table := tabwriter.NewWriter(r.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "Enter declarations, statements, or an expression to see its value.\n",
		"An unfinished entry continues on the next line. Ctrl-C drops it, or stops a running one.\n\n")
	for _, c := range r.commands() {
		fmt.Fprintf(table, "  %s\t%s\n", c.usage(), c.help)
	}
	return table.Flush()
}

func (r *repl) showType(ctx context.Context, expression string) error {
	entry, diags, err := r.newEntry(expression)
	if err != nil {
		return err
	}
	name := r.session.TypeOf(ctx, entry, diags)
	if name == "" {
		return rejection(ctx, diags)
	}
	_, err = fmt.Fprintln(r.Stdout, name)
	return err
}

func (r *repl) showNIR(ctx context.Context, code string) error {
	module, names, err := r.inspect(ctx, code)
	if err != nil {
		return err
	}
	var functions []string
	for _, name := range names {
		if f := module.Func(name); f != nil {
			functions = append(functions, text.FuncString(f))
		}
	}
	_, err = io.WriteString(r.Stdout, strings.Join(functions, "\n"))
	return err
}

func (r *repl) showHostCode(ctx context.Context, provider *sdk.Provider, code string) error {
	module, _, err := r.inspect(ctx, code)
	if err != nil {
		return err
	}
	routed, err := backend.Route(module, r.Registry.Routes(), provider.HostID)
	if err != nil {
		return err
	}
	output, err := provider.Host.Emit(routed, backend.Options{})
	if err != nil {
		return err
	}
	_, err = r.Stdout.Write(output)
	return err
}

// inspect compiles code with the default pipeline, and leaves the session as it was.
func (r *repl) inspect(ctx context.Context, code string) (module *nir.Module, functions []string, err error) {
	entry, diags, err := r.newEntry(code)
	if err != nil {
		return nil, nil, err
	}
	if module, functions = r.session.Inspect(ctx, entry, diags); module == nil {
		return nil, nil, rejection(ctx, diags)
	}
	pipeline, err := r.Registry.Pipelines().Named("")
	if err == nil {
		_, err = passes.Run(ctx, module, pipeline, passes.Options{})
	}
	return module, functions, err
}
