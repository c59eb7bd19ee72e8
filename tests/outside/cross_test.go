package outside_test

import (
	"path/filepath"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

func TestMorphRunsOnAArch64(t *testing.T) {
	gxx, qemu := testtool.Find(t, "aarch64-linux-gnu-g++"), testtool.Find(t, "qemu-aarch64")
	testtool.Find(t, "clang-19", "clang")
	dir := t.TempDir()
	// The cross compiler looks in /usr/include last, where the collector's headers suit any processor.
	run(t, "", gxx, "-c", "-O1", "-Wall", "-Werror", "-o", filepath.Join(dir, "gc.o"), "testdata/leaking_gc.cpp")
	run(t, dir, "aarch64-linux-gnu-ar", "rc", "libgc.a", "gc.o")
	t.Setenv("MORPHC_CXX", gxx)
	for _, backend := range []string{"llvm", "cpp"} {
		program := filepath.Join(dir, backend)
		got := morphc.Command("", "build", "--target=aarch64-linux-gnu", "--backend", backend, "-L", dir, "-o", program, "testdata/portable.mx")
		if got.Status != 0 {
			t.Fatalf("%s: %+v", backend, got)
		}
		if got, want := run(t, "", qemu, "-L", "/usr/aarch64-linux-gnu", program), read(t, "testdata/portable.out"); got != want {
			t.Errorf("%s printed:\n%s\nwant:\n%s", backend, got, want)
		}
	}
}
