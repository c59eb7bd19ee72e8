package driver

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
)

const modulePath = "github.com/morphc/morphc"

// release returns the version of morphc in this build. A third party's compiler has it as a dependency.
func release() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath && module.Version != "" && module.Replace == nil {
				return module.Version
			}
		}
	}
	return "(devel)"
}

func version() string {
	return fmt.Sprintf("morphc %s %s %s/%s", release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// listing makes a command that prints a table, whose cells end in tabs.
func (c *cli) listing(name, short string, list func(ctx context.Context, w io.Writer)) *cobra.Command {
	return &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: c.action(func(ctx context.Context, _ []string) error {
			var out bytes.Buffer
			table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
			list(ctx, table)
			if err := table.Flush(); err != nil {
				return err
			}
			return c.write(ctx, "", out.Bytes())
		}),
	}
}

func (c *cli) versionCommand() *cobra.Command {
	return c.listing("version", "Print the version", func(_ context.Context, w io.Writer) { fmt.Fprintln(w, version()) })
}

func (c *cli) doctorCommand() *cobra.Command {
	return c.listing("doctor", "List the tools and libraries found, and how to install the rest", func(ctx context.Context, w io.Writer) {
		var installs []string
		for _, found := range c.compiler.tools.Doctor(ctx, c.compiler.registry.AllBundles()) {
			state, detail := "ok", cmp.Or(strings.TrimSpace(found.Path+" "+found.Version), "found")
			if found.Problem != "" {
				state, detail = "MISSING", found.Problem
				if found.Install != "" && !slices.Contains(installs, found.Install) {
					installs = append(installs, found.Install)
				}
			}
			row(w, state, found.Name, found.Purpose, detail)
		}
		row(w, "ok", Interpreter, "runs programs without any tool", "built in")
		if len(installs) > 0 {
			fmt.Fprintf(w, "\nTo install what is missing:\n  %s\n", strings.Join(installs, "\n  "))
		}
	})
}

func row(w io.Writer, cells ...string) {
	fmt.Fprintln(w, strings.Join(cells, "\t"))
}
