package main

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/driver/drivertest"
)

var tiny = drivertest.New(packages()...)

func TestRoots(t *testing.T) {
	tiny.WantOnEveryBackend(t, "testdata/roots.tiny", drivertest.Result{Stdout: "√6.25 = 2.5\n6765.0\n1.0\n"})
}

func TestAFailureNamesItsLine(t *testing.T) {
	tiny.WantOnEveryBackend(t, "testdata/fails.tiny", drivertest.Result{
		Stdout: "1.0\t2.0\nthen ", Stderr: "testdata/fails.tiny:2: error: 100% \"too\" large\n", Status: 1,
	})
}

func TestMistakesAreShownInPlace(t *testing.T) {
	for program, want := range map[string]string{
		"let a = 1\r\nprint a + b":           "2:11: error[unknown-name]: unknown variable b",
		"print f(1)":                         "1:7: error[unknown-name]: no function f takes 1 arguments",
		"fn f() {}\nfn f() {}":               "2:4: error[duplicate]",
		"print (1 + 2":                       "1:13: error[syntax]: expected )",
		"while 1 { print }":                  "1:17: error[syntax]: expected a value",
		`print "\ud800"`:                     "1:7: error[string]",
		"print 1e999":                        "1:7: error[number]",
		"print " + strings.Repeat("(", 9999): "1:2007: error[syntax]: this is nested too deeply",
	} {
		got := tiny.Command(program, "check", "--lang=tiny", "-")
		if got.Status != 1 || !strings.HasPrefix(got.Stderr, "<stdin>:"+want) || strings.Count(got.Stderr, "error[") != 1 {
			t.Errorf("%.40q: want just %s, got %+v", program, want, got)
		}
	}
}

func TestDebuggersGetNamesAndLines(t *testing.T) {
	got := tiny.Command("", "compile", "-g", "-O0", "testdata/roots.tiny")
	for _, want := range []string{`filename: "testdata/roots.tiny"`, `name: "root"`, "DILocation(line: 6,"} {
		if !strings.Contains(got.Stdout, want) {
			t.Errorf("the LLVM IR lacks %s\n%s", want, got.Stderr)
		}
	}
}
