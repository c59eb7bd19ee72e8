//go:build linux

package main

import (
	"os"
	"path/filepath"
	"slices"
)

// A way is one way to build a program. All make code for the architecture's baseline processor.
type way struct {
	name      string
	extension string   // of the source that it takes
	tool      []string // the compiler and its flags; "morphc" is the one that is being measured
	env       []string
	libraries []string
}

func byMorphc(name, extension string, flags ...string) *way {
	return &way{name: name, extension: extension, tool: append([]string{"morphc", "build", "-O2"}, flags...)}
}

func (w *way) with(env ...string) *way {
	w.env = env
	return w
}

var (
	usual      = byMorphc("morphc", ".mx", "--backend=llvm")
	throughCpp = byMorphc("cpp", ".mx", "--backend=cpp").with("MORPHC_CXX=clang++-19")
	oursAlone  = byMorphc("ours", ".mx", "--backend=llvm", "--llvm-opt=false")
	llvmVector = byMorphc("vector", ".mx", "--backend=llvm", "--pipeline=none")
	llvmScalar = byMorphc("scalar", ".mx", "--backend=llvm", "--pipeline=none").with("MORPHC_LLVMFLAGS=-fno-vectorize -fno-slp-vectorize")
	goByMorphc = byMorphc("go", ".go", "--backend=llvm")
	goByGc     = &way{name: "gc", extension: ".go", tool: []string{"go", "build"}, env: []string{"GOAMD64=v1"}}
	// Fused multiplication would change the last digits on a machine that has it.
	inC = &way{name: "c", extension: ".c", tool: []string{"clang-19", "-O2", "-ffp-contract=off", "-fno-math-errno"}, libraries: []string{"-lm"}}
)

// compiler returns the command that builds an executable from the source whose path, but for its extension, is stem.
func (b *bench) compiler(w *way, stem, executable string, flags ...string) command {
	args := slices.Concat(w.tool, flags, []string{"-o", executable, stem + w.extension}, w.libraries)
	if args[0] == "morphc" {
		args[0] = b.morphc
	}
	return command{args: args, env: w.env}
}

// buildEach builds a program in each way, and returns the commands that run it and check its output against a file.
func (b *bench) buildEach(name, stem, expected string, ways []*way) (sides []command, err error) {
	want, err := os.ReadFile(expected)
	if err != nil {
		return nil, err
	}
	for _, w := range ways {
		executable := filepath.Join(b.folder, name+"-"+w.name)
		if _, err := b.compiler(w, stem, executable).run(); err != nil {
			return nil, err
		}
		sides = append(sides, command{args: []string{executable}, want: string(want)})
	}
	return sides, nil
}

func programFile(name, extension string) string {
	return filepath.Join("bench", "programs", name+extension)
}

// build builds a program of bench/programs.
func (b *bench) build(name string, ways ...*way) ([]command, error) {
	return b.buildEach(name, programFile(name, ""), programFile(name, ".out"), ways)
}

// testdataFile is the main file of a program in bench/testdata, where the go command does not take it for a package of ours.
func testdataFile(folder, extension string) string {
	return filepath.Join("bench", "testdata", folder, "main"+extension)
}
