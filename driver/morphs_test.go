package driver_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/morphc/morphc/driver/drivertest"
	"github.com/morphc/morphc/morphs"
)

func TestMorphsAsJSON(t *testing.T) {
	type family struct {
		ID     string
		Routes []string
	}
	var got struct {
		DefaultPipeline string `json:"default_pipeline"`
		Packages        []struct {
			Domain            string
			Languages, Passes []string
			Families          []family
		}
	}
	result := drivertest.New(morphs.Standard()...).Command("", "morphs", "--json")
	if err := json.Unmarshal([]byte(result.Stdout), &got); err != nil || len(got.Packages) == 0 {
		t.Fatalf("%v in %+v", err, result)
	}
	core := got.Packages[0]
	routed := func(f family) bool {
		return f.ID == "core.input" && slices.Equal(f.Routes, []string{"host.llvm", "host.cpp"})
	}
	if got.DefaultPipeline != "aggressive" || core.Domain != "core" || !slices.Contains(core.Languages, "nir") ||
		!slices.Contains(core.Passes, "core.constant_folding") || !slices.ContainsFunc(core.Families, routed) {
		t.Errorf("got %+v", got)
	}
}
