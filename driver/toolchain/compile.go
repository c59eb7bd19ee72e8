package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// cxxFlags are for all C++, of programs and of bundles. Fused multiplication would change results.
func cxxFlags(compiler *tool) []string {
	flags := []string{
		"-std=c++17", "-pthread", "-ffp-contract=off", "-fno-math-errno",
		"-ffunction-sections", "-fdata-sections", "-fstack-clash-protection",
	}
	if !compiler.isClang() {
		// As clang does by default. Otherwise GCC vectorizes no loop of unknown length, and none that compares floats.
		flags = append(flags, "-ftree-vectorize", "-fvect-cost-model=dynamic", "-fno-trapping-math")
	}
	return flags
}

// generatedFlags are for the C++ host's text, whose prelude explains NIR_FAST.
var generatedFlags = []string{
	"-fPIC", "-fno-semantic-interposition",
	"-fno-finite-loops", "-fno-strict-overflow", "-DNIR_FAST",
}

// loopAlignment keeps a short loop within one cache line. At the usual 16 bytes it may
// straddle two and take half as long again, by the luck of what is linked before it.
const loopAlignment = "32"

// userFlags returns the flags in an environment variable, split at spaces.
func (t *Toolchain) userFlags(variable string) []string { return strings.Fields(t.getenv(variable)) }

// compileCode compiles the job's code to the file object.
func (b *build) compileCode(ctx context.Context, object string) error {
	b.enter("generating code")
	compiler, err := b.find(ctx, compilerFor(b.job.Language, b.job.CodegenOnly))
	if err != nil {
		return err
	}
	name, flags := "program.ll", []string(nil)
	switch {
	case b.job.Language == CPP:
		name = "program.cpp"
		flags, err = b.driverFlags(compiler, slices.Concat(cxxFlags(compiler), generatedFlags), "MORPHC_CXXFLAGS")
	case b.job.CodegenOnly:
		flags = b.llcFlags()
	default:
		own := []string{"-fPIC", "-ffp-contract=off", "-ffunction-sections", "-fdata-sections", "-Wno-override-module"}
		flags, err = b.driverFlags(compiler, own, "MORPHC_LLVMFLAGS")
	}
	if err != nil {
		return err
	}
	source := filepath.Join(b.folder, name)
	if err := os.WriteFile(source, b.job.Code, 0o600); err != nil {
		return err
	}
	_, err = run(ctx, compiler.path, slices.Concat(flags, b.job.Flags, []string{source, "-o", object})...)
	if said(err, unknownCPU) != nil {
		return fmt.Errorf("%s knows no processor %q for this target", filepath.Base(compiler.path), b.job.CPU)
	}
	return err
}

// unknownCPU matches what clang, llc and GCC say of a processor that they do not know.
var unknownCPU = regexp.MustCompile(`(unknown target CPU|is not a recognized processor|bad value .* for '-march=')`)

// driverFlags are the flags with which clang or GCC compiles the job's code.
func (b *build) driverFlags(compiler *tool, own []string, variable string) ([]string, error) {
	flags, err := b.targetFlags(compiler)
	flags = append(flags, "-c", "-O"+strconv.Itoa(b.job.OptLevel))
	if b.job.OptLevel >= 2 {
		flags = append(flags, "-falign-loops="+loopAlignment)
	}
	if b.job.Debug {
		flags = append(flags, "-g", "-fno-optimize-sibling-calls") // so that backtraces are whole
	}
	if b.job.CPU != "" {
		flags = append(flags, b.cpuFlag()+b.job.CPU)
	}
	return slices.Concat(flags, own, b.userFlags(variable)), err
}

func (b *build) llcFlags() []string {
	flags := []string{"-O2", "-filetype=obj", "-relocation-model=pic", "-function-sections", "-data-sections", "-align-loops=" + loopAlignment}
	if b.job.Target != "" {
		flags = append(flags, "-mtriple="+b.job.Target)
	}
	if b.job.CPU != "" {
		flags = append(flags, "-mcpu="+b.job.CPU)
	}
	return append(flags, b.userFlags("MORPHC_LLCFLAGS")...)
}

// targetFlags choose the job's target. A GCC has one target, so it must be one for that architecture.
func (b *build) targetFlags(compiler *tool) ([]string, error) {
	arch, _, _ := strings.Cut(b.job.Target, "-")
	switch {
	case b.job.Target == "":
		return nil, nil
	case compiler.isClang():
		return []string{"--target=" + b.job.Target}, nil
	case strings.HasPrefix(filepath.Base(compiler.path), arch+"-"):
		return nil, nil
	}
	return nil, &MissingError{
		What:    fmt.Sprintf("%s cannot be told to compile for %s, which takes clang++ or a cross compiler in MORPHC_CXX", compiler.path, b.job.Target),
		Install: install(clangCompiler().debianPackage),
	}
}

func (b *build) cpuFlag() string {
	if strings.HasPrefix(b.job.Target, "x86_64") || b.job.Target == "" && runtime.GOARCH == "amd64" {
		return "-march="
	}
	return "-mcpu="
}
