package backend

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// Target is a 64-bit little-endian machine, with what its C calling convention
// says about integers narrower than a register.
type Target struct {
	Triple        string
	ExtendsNarrow bool // bool, i8 and i16 travel zero-extended
	ExtendsI32    bool // i32 travels sign-extended
}

var architectures = map[string]Target{
	"x86_64":      {ExtendsNarrow: true},
	"aarch64":     {},
	"arm64":       {},
	"riscv64":     {ExtendsNarrow: true, ExtendsI32: true},
	"powerpc64le": {ExtendsNarrow: true, ExtendsI32: true},
	"loongarch64": {ExtendsNarrow: true, ExtendsI32: true},
}

var tripleSyntax = regexp.MustCompile(`^\w+(-[\w.]+)+$`)

// ParseTarget returns the target with that triple; "" is this machine.
func ParseTarget(triple string) (Target, error) {
	triple = cmp.Or(triple, localTriple())
	arch, system, _ := strings.Cut(triple, "-")
	target, ok := architectures[arch]
	if !ok || !tripleSyntax.MatchString(triple) {
		return Target{}, fmt.Errorf("target %q is not supported: give a triple such as x86_64-linux-gnu, for one of %s",
			triple, strings.Join(slices.Sorted(maps.Keys(architectures)), ", "))
	}
	target.Triple = triple
	if strings.HasPrefix(system, "apple") {
		target.ExtendsNarrow = true
	}
	return target, nil
}

func localTriple() string {
	arch := map[string]string{"amd64": "x86_64", "arm64": "aarch64", "ppc64le": "powerpc64le", "loong64": "loongarch64"}
	system := map[string]string{"linux": "unknown-linux-gnu", "darwin": "apple-darwin", "windows": "pc-windows-gnu"}
	return cmp.Or(arch[runtime.GOARCH], runtime.GOARCH) + "-" + cmp.Or(system[runtime.GOOS], "unknown-"+runtime.GOOS)
}
