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

	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
)

const modulePath = "github.com/morphc/morphc"

// version describes this build. A third party's compiler has morphc as a dependency.
func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath {
				release = cmp.Or(module.Version, release)
			}
		}
	}
	return fmt.Sprintf("morphc %s %s %s/%s", release, runtime.Version(), runtime.GOOS, runtime.GOARCH)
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
		for _, found := range c.compiler.tools.Doctor(ctx, c.compiler.described(c.compiler.registry.AllBundles())) {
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

func (c *cli) morphsCommand() *cobra.Command {
	return c.listing("morphs", "List the packages, with their passes, families and routes", func(_ context.Context, w io.Writer) {
		registry := c.compiler.registry
		for _, contents := range registry.Packages() {
			listPackage(w, registry, contents)
		}
		fmt.Fprintf(w, "pipelines: %s (default %s)\n", strings.Join(registry.Pipelines().Names(), ", "), registry.Pipelines().Default())
	})
}

func listPackage(w io.Writer, registry *sdk.Registry, contents sdk.Contents) {
	fmt.Fprintln(w, strings.TrimSuffix("package "+contents.Domain+": "+contents.Description, ": "))
	list := func(label string, names []string) {
		if len(names) > 0 {
			row(w, "  "+label, strings.Join(names, ", "))
		}
	}
	list("depends on", contents.Dependencies)
	list("languages", contents.Languages)
	list("types", contents.Types)
	list("forms", contents.Forms)
	list("runtime", contents.RuntimeFamilies)
	for _, p := range registry.Hosts() {
		if slices.Contains(contents.Providers, p.ID) {
			row(w, "  provider", fmt.Sprintf("%s (%s): %s", p.ID, p.RouteID, strings.Join(p.Extensions, ", ")))
		}
	}
	for _, id := range contents.Passes {
		row(w, "  pass", id)
	}
	for _, feature := range registry.Catalog().Features {
		if slices.Contains(contents.Families, feature.Family) {
			row(w, "  family", feature.Family+", routes: "+routesOf(registry, feature.ID))
		}
	}
	fmt.Fprintln(w)
}

func routesOf(registry *sdk.Registry, family route.FamilyID) string {
	var ids []string
	for _, p := range registry.Hosts() {
		if registry.Routes().Route(family, p.HostID) != nil {
			ids = append(ids, p.RouteID)
		}
	}
	return cmp.Or(strings.Join(ids, ", "), "none")
}

func row(w io.Writer, cells ...string) {
	fmt.Fprintln(w, strings.Join(cells, "\t"))
}
