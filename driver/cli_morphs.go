package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morphc/morphc/sdk"
)

// inventory is what `morphc morphs` shows. In JSON an empty list is left out.
type inventory struct {
	Packages        []packageEntry `json:"packages"`
	Pipelines       []string       `json:"pipelines,omitempty"`
	DefaultPipeline string         `json:"default_pipeline"`
}

type packageEntry struct {
	Domain          string          `json:"domain"`
	Description     string          `json:"description,omitempty"`
	Dependencies    []string        `json:"dependencies,omitempty"`
	Languages       []string        `json:"languages,omitempty"`
	Types           []string        `json:"types,omitempty"`
	Forms           []string        `json:"forms,omitempty"`
	RuntimeFamilies []string        `json:"runtime_families,omitempty"`
	Providers       []providerEntry `json:"providers,omitempty"`
	Passes          []string        `json:"passes,omitempty"`
	Families        []familyEntry   `json:"families,omitempty"`
}

type providerEntry struct {
	ID         string   `json:"id"`
	RouteID    string   `json:"route_id"`
	Extensions []string `json:"extensions,omitempty"`
}

type familyEntry struct {
	ID     string   `json:"id"`
	Routes []string `json:"routes,omitempty"`
}

func (c *cli) morphsCommand() *cobra.Command {
	var asJSON bool
	cmd := c.listing("morphs", "List the packages, with their passes, families and routes", func(_ context.Context, w io.Writer) {
		all := inventoryOf(c.compiler.registry)
		if asJSON {
			text, _ := json.MarshalIndent(all, "", "  ") // it is only strings
			fmt.Fprintf(w, "%s\n", text)
			return
		}
		for _, entry := range all.Packages {
			entry.print(w)
		}
		fmt.Fprintf(w, "pipelines: %s (default %s)\n", strings.Join(all.Pipelines, ", "), all.DefaultPipeline)
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func inventoryOf(registry *sdk.Registry) inventory {
	all := inventory{Pipelines: registry.Pipelines().Names(), DefaultPipeline: registry.Pipelines().Default()}
	for _, has := range registry.Packages() {
		entry := packageEntry{
			Domain: has.Domain, Description: has.Description, Dependencies: has.Dependencies, Languages: has.Languages,
			Types: has.Types, Forms: has.Forms, RuntimeFamilies: has.RuntimeFamilies, Passes: has.Passes,
		}
		for _, p := range registry.Hosts() {
			if slices.Contains(has.Providers, p.ID) {
				entry.Providers = append(entry.Providers, providerEntry{p.ID, p.RouteID, p.Extensions})
			}
		}
		for _, family := range has.Families {
			entry.Families = append(entry.Families, familyEntry{family, routesOf(registry, family)})
		}
		all.Packages = append(all.Packages, entry)
	}
	return all
}

func routesOf(registry *sdk.Registry, family string) (ids []string) {
	routes := registry.Routes()
	for _, p := range registry.Hosts() {
		if routes.Route(routes.Family(family), p.HostID) != nil {
			ids = append(ids, p.RouteID)
		}
	}
	return ids
}

func (e packageEntry) print(w io.Writer) {
	fmt.Fprintln(w, strings.TrimSuffix("package "+e.Domain+": "+e.Description, ": "))
	list := func(label string, names []string) {
		if len(names) > 0 {
			row(w, "  "+label, strings.Join(names, ", "))
		}
	}
	list("depends on", e.Dependencies)
	list("languages", e.Languages)
	list("types", e.Types)
	list("forms", e.Forms)
	list("runtime", e.RuntimeFamilies)
	for _, p := range e.Providers {
		row(w, "  provider", fmt.Sprintf("%s (%s): %s", p.ID, p.RouteID, strings.Join(p.Extensions, ", ")))
	}
	for _, id := range e.Passes {
		row(w, "  pass", id)
	}
	for _, f := range e.Families {
		row(w, "  family", f.ID+", routes: "+cmp.Or(strings.Join(f.Routes, ", "), "none"))
	}
	fmt.Fprintln(w)
}
