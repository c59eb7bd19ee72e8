// Package plugin is the table from geo's component classes to Go values.
package plugin

import (
	hostllvm "github.com/morphc/morphc/examples/geo/backend/routes/host.llvm"
	legendform "github.com/morphc/morphc/examples/geo/blocks/legend"
	"github.com/morphc/morphc/examples/geo/blocks/zoom"
	"github.com/morphc/morphc/examples/geo/features/legend"
	"github.com/morphc/morphc/examples/geo/features/path"
	"github.com/morphc/morphc/examples/geo/features/snap"
	"github.com/morphc/morphc/examples/geo/host"
	"github.com/morphc/morphc/examples/geo/standin"
)

// Components returns a new value for each class that the manifests name.
func Components() map[string]any {
	components := map[string]any{
		"geo.path.of.root":   &path.Of{},
		"geo.snap.root":      snap.Root{},
		"geo.snap.backend":   hostllvm.Snap{},
		"geo.legend.root":    legend.Root{},
		"geo.legend.form":    legendform.Form{},
		"geo.legend.backend": &hostllvm.Legend{},
		"geo.zoom":           &zoom.Form{},
		"geo.fold":           host.Fold(),
	}
	for name, function := range standin.Functions() {
		components["geo.standin."+name] = function
	}
	return components
}
