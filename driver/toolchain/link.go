package toolchain

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// What the linkers of GNU, LLVM and Apple say of a library or a symbol that is not there, or is there twice.
var (
	missingLibrary = regexp.MustCompile(`(?:cannot find|unable to find library|library not found for) -l([^\s:]+)|library '(.+)' not found`)
	missingSymbol  = regexp.MustCompile("undefined reference to [`'](.+)'|undefined symbol: (.+)|\"_(.+)\", referenced from")
	doubleSymbol   = regexp.MustCompile("multiple definition of [`'](.+?)'|duplicate symbol: (.+)|duplicate symbol '_?(.+)' in")
)

// roleFlags bind a plugin's uses of its own symbols to itself, whatever else has their names.
var roleFlags = map[Role][]string{Host: {"-rdynamic"}, Plugin: {"-shared", "-Wl,-Bsymbolic"}}

// link makes the program output from its object and the bundles.
func (b *build) link(ctx context.Context, object string, bundles []*bundled, output string) error {
	driver, args, err := b.linker(ctx, object, bundles, output)
	if err != nil {
		return err
	}
	args = slices.Concat(b.linkerFlags(driver, bundles), roleFlags[b.job.Role], b.userFlags("MORPHC_CXXFLAGS"), args)
	for _, folder := range b.job.LibDirs {
		if folder, err = filepath.Abs(folder); err != nil {
			return err
		}
		args = append(args, "-L"+folder, "-Xlinker", "-rpath", "-Xlinker", folder)
	}
	_, err = run(ctx, driver.path, slices.Concat(args, b.job.Native.LinkFlags, b.libraryFlags(bundles), b.userFlags("MORPHC_LDFLAGS"))...)
	return b.explainLink(err, bundles)
}

// join makes one object of the job's and those of the bundles.
func (b *build) join(ctx context.Context, object string, bundles []*bundled, output string) error {
	driver, args, err := b.linker(ctx, object, bundles, output)
	if err == nil {
		_, err = run(ctx, driver.path, append(args, "-r", "-nostdlib")...)
	}
	return err
}

// linker returns the tool that links, and its arguments for the target, the output and the objects.
func (b *build) linker(ctx context.Context, object string, bundles []*bundled, output string) (*tool, []string, error) {
	b.enter("linking")
	driver, err := b.find(ctx, cxxCompiler())
	if err != nil {
		return nil, nil, err
	}
	args, err := b.targetFlags(driver)
	args = slices.Concat(args, []string{"-o", output, object}, b.nativeObjects)
	for _, bundle := range bundles {
		args = append(args, bundle.objects...)
	}
	return driver, args, err
}

func (b *build) libraryFlags(bundles []*bundled) (flags []string) {
	for _, lib := range b.job.Libs {
		flags = append(flags, "-l"+lib)
	}
	for _, bundle := range bundles {
		flags = append(flags, bundle.libs...)
	}
	return flags
}

// linkerFlags drop what the program does not use, and choose clang's own linker, which is faster, if it is installed.
func (b *build) linkerFlags(driver *tool, bundles []*bundled) []string {
	if strings.Contains(b.job.Target, "apple") || b.job.Target == "" && runtime.GOOS == "darwin" {
		return []string{"-Wl,-dead_strip"}
	}
	flags := []string{"-pthread", "-Wl,--gc-sections", "-Wl,--as-needed"}
	if b.standsAlone(bundles) { // loading the shared one would be most of the time that a short program takes
		flags = append(flags, "-static-libstdc++")
	}
	if lld := b.lookPath("ld.lld-" + strconv.Itoa(driver.major())); lld != "" && driver.isClang() {
		flags = append(flags, "--ld-path="+lld)
		// Folding functions that have the same code would mislead a debugger.
		if !b.job.Debug && slices.ContainsFunc(bundles, func(bundle *bundled) bool { return bundle.Small }) {
			flags = append(flags, "-Wl,--icf=safe")
		}
	}
	return flags
}

// standsAlone reports whether the job is a program with no code, library or flag of the user's, and no pkg-config package.
// Any of those may need the shared C++ library, as Mesa and the sanitizers do.
func (b *build) standsAlone(bundles []*bundled) bool {
	return b.job.Role == Program && len(b.job.Native.Sources) == 0 &&
		len(slices.Concat(b.job.Libs, b.userFlags("MORPHC_CXXFLAGS"), b.userFlags("MORPHC_LDFLAGS"))) == 0 &&
		!slices.ContainsFunc(bundles, func(bundle *bundled) bool { return len(bundle.PkgConfig) > 0 })
}

// explainLink puts a linker's complaint in the user's terms.
func (b *build) explainLink(err error, bundles []*bundled) error {
	if libs := said(err, missingLibrary); libs != nil {
		if slices.Contains(libs, "stdc++") && b.standsAlone(bundles) {
			return &MissingError{What: "the static C++ library, libstdc++.a, was not found (Fedora has it in libstdc++-static)"}
		}
		for _, bundle := range bundles {
			if i := slices.IndexFunc(libs, func(lib string) bool { return slices.Contains(bundle.libs, "-l"+lib) }); i >= 0 {
				return b.lacks(bundle.Bundle, "the library "+libs[i])
			}
		}
		return fmt.Errorf("cannot find the library %s; install it, or name its folder with -L", strings.Join(libs, ", "))
	}
	if symbols := said(err, missingSymbol); symbols != nil {
		return fmt.Errorf("no linked library defines %s; check the spelling, or name its library with -l", strings.Join(symbols, ", "))
	}
	if symbols := said(err, doubleSymbol); symbols != nil && len(b.job.Native.Sources) > 0 {
		return fmt.Errorf("more than one C++ file defines %s; make it static, or inline if it is in a header", strings.Join(symbols, ", "))
	}
	return err
}
