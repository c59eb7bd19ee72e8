package sdk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk/internal/manifest"
)

// optimizer is an entry of the optimizer host registry.
type optimizer struct {
	pass             passes.OptimizationPass
	phase, artifacts string
}

// unfit says why a pipeline cannot run the component, or "" if it can.
func (o *optimizer) unfit() string {
	switch {
	case o.phase != "optimizer":
		return fmt.Sprintf(`its phase is %q, not "optimizer"`, o.phase)
	case strings.ReplaceAll(o.artifacts, " ", "") != "nir->nir":
		return fmt.Sprintf(`its artifacts are %q, not "nir -> nir"`, o.artifacts)
	}
	return ""
}

func (l *loader) loadOptimizers(u *unit) {
	for _, at := range u.tables("optimizer") {
		t := at.Table()
		idAt, domain := t.Required("component_id"), t.Required("domain_id")
		id := u.ownID(idAt, idAt.Text())
		if domain.Text() != u.Domain {
			domain.Errorf(codeDomain, "is %q, but the package's domain is %q", domain.Text(), u.Domain)
		}
		checkCapabilities(t.Required("capabilities"))
		o := &optimizer{
			pass:      component[passes.OptimizationPass](u, t),
			phase:     t.Required("phase").Text(),
			artifacts: t.Required("artifacts").Text(),
		}
		if !l.pipelines.optimizers.declare(u, idAt, id, o) {
			continue
		}
		u.Passes = append(u.Passes, id)
		if o.pass != nil && o.pass.Name() != id {
			idAt.Errorf(codeIncompatible, "is %q, but the Name of the registered pass is %q", id, o.pass.Name())
		}
	}
}

func checkCapabilities(list *manifest.Value) {
	items := list.List()
	if len(items) == 0 {
		list.Errorf(codeCapability, "must list at least one capability")
	}
	for _, at := range items {
		group, label, _ := strings.Cut(at.Text(), ".")
		if label == "" || !slices.Contains([]string{"core", "domain", "target"}, group) {
			at.Errorf(codeCapability, "%q is not in core.*, domain.* or target.*", at.Text())
		}
	}
}
