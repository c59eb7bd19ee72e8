package toolchain

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// The versions of LLVM that are looked for by name. Opaque pointers are the default from the oldest on.
const (
	oldestLLVM  = 15
	newestLLVM  = 30
	advisedLLVM = "19"
)

// need is a tool to look for.
type need struct {
	name, purpose string
	variable      string   // the environment variable that overrides the search
	candidates    []string // in order of preference
	readsIR       bool     // so it must be recent
	debianPackage string
}

func clangCompiler() need {
	return need{"clang", "compiles LLVM IR", "MORPHC_CLANG", append(versioned("clang"), "clang"), true, "clang-" + advisedLLVM}
}

func llcCompiler() need {
	return need{"llc", "generates code under --llvm-opt=false", "MORPHC_LLC", append(versioned("llc"), "llc"), true, "llvm-" + advisedLLVM}
}

func cxxCompiler() need {
	candidates := append(versioned("clang++"), "g++", "clang++", "c++")
	return need{"C++ compiler", "compiles C++ and the runtime, and links", "MORPHC_CXX", candidates, false, "clang-" + advisedLLVM}
}

func pkgConfig() need {
	return need{"pkg-config", "finds the libraries of some packages", "MORPHC_PKG_CONFIG", []string{"pkg-config", "pkgconf"}, false, "pkg-config"}
}

func compilerFor(language Language, codegenOnly bool) need {
	switch {
	case language == CPP:
		return cxxCompiler()
	case codegenOnly:
		return llcCompiler()
	}
	return clangCompiler()
}

func versioned(name string) []string {
	var names []string
	for version := newestLLVM; version >= oldestLLVM; version-- {
		names = append(names, name+"-"+strconv.Itoa(version))
	}
	return names
}

func install(debianPackages ...string) string {
	if len(debianPackages) == 0 {
		return ""
	}
	return "sudo apt-get install " + strings.Join(debianPackages, " ")
}

// tool is an installed program.
type tool struct {
	path   string
	banner string // what it prints for --version
}

var versionNumber = regexp.MustCompile(`\b(\d+)(\.\d+)+`)

func (t *tool) version() string { return versionNumber.FindString(t.banner) }

func (t *tool) major() int {
	major, _, _ := strings.Cut(t.version(), ".")
	n, _ := strconv.Atoi(major) // 0 if it states no version
	return n
}

func (t *tool) isClang() bool { return strings.Contains(t.banner, "clang version") }

// find returns the tool that meets n, or a [*MissingError].
func (t *Toolchain) find(ctx context.Context, n need) (*tool, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.found[n.name] == nil {
		found, err := t.search(ctx, n)
		if err != nil {
			return nil, err
		}
		t.found[n.name] = found
	}
	return t.found[n.name], nil
}

func (t *Toolchain) search(ctx context.Context, n need) (*tool, error) {
	missing := &MissingError{fmt.Sprintf("no %s was found on PATH", n.name), install(n.debianPackage)}
	if n.readsIR {
		missing.What = fmt.Sprintf("no %s of version %d or later was found on PATH", n.name, oldestLLVM)
	}
	if chosen := t.getenv(n.variable); chosen != "" {
		n.candidates = []string{chosen}
		missing = &MissingError{What: fmt.Sprintf("%s names %s, which was not found", n.variable, chosen)}
	}
	for _, name := range n.candidates {
		path := t.lookPath(name)
		if path == "" {
			continue
		}
		found, err := t.identify(ctx, path)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			missing.What = fmt.Sprintf("the %s %s does not run: %v", n.name, path, err)
		case n.readsIR && found.major() < oldestLLVM:
			missing.What = fmt.Sprintf("%s is version %s, but %s %d or later is needed", path, found.version(), n.name, oldestLLVM)
		default:
			return found, nil
		}
	}
	return nil, missing
}

// lookPath is [exec.LookPath] on the toolchain's PATH. It gives "" for none,
// and never takes a program from a relative folder of PATH.
func (t *Toolchain) lookPath(name string) string {
	places := []string{name}
	if filepath.Base(name) == name {
		places = nil
		for _, folder := range filepath.SplitList(t.getenv("PATH")) {
			if filepath.IsAbs(folder) {
				places = append(places, filepath.Join(folder, name))
			}
		}
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	return ""
}

// identify asks a program for its version, unless the cache has the answer of this very file.
func (t *Toolchain) identify(ctx context.Context, path string) (*tool, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	ask := func() ([]byte, error) { return run(ctx, path, "--version") }
	var banner []byte
	if c, unusable := t.cache(); unusable == nil {
		banner, err = c.remember(digest(path, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))+".version", ask)
	} else {
		banner, err = ask()
	}
	return &tool{path, string(banner)}, err
}
