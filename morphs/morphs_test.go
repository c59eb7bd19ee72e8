package morphs_test

import (
	"testing"

	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/sdktest"
)

func TestEveryFamilyHasARouteToEveryHost(t *testing.T) {
	registry := sdktest.Load(t, morphs.Standard()...)
	for _, feature := range registry.Catalog().Features {
		for _, host := range registry.Hosts() {
			if registry.Routes().Route(feature.ID, host.HostID) == nil {
				t.Errorf("%s has no route to %s", feature.Family, host.RouteID)
			}
		}
	}
}

func TestEachOptimizationLevelHasItsPipeline(t *testing.T) {
	pipelines := sdktest.Load(t, morphs.Standard()...).Pipelines()
	for _, name := range []string{"none", "basic", "aggressive"} {
		if _, err := pipelines.Named(name); err != nil {
			t.Error(err)
		}
	}
	if got := pipelines.Default(); got != "aggressive" {
		t.Errorf("the default pipeline is %q, want aggressive", got)
	}
}

// Every command starts by loading the standard packages.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := sdk.Load(morphs.Standard()); err != nil {
			b.Fatal(err)
		}
	}
}
