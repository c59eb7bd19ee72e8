package host_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/morphc/morphc/morphs/tensor/host"
	"github.com/morphc/morphc/passes/passtest"
)

const declarations = `
family tensor.add effects(reads, allocates, unwinds)
family tensor.mul effects(reads, allocates, unwinds)
family tensor.div effects(reads, allocates, unwinds)
family tensor.relu effects(reads, allocates, unwinds)
family tensor.matmul effects(reads, allocates, unwinds)
family tensor.transpose effects(reads, allocates, unwinds)
family tensor.scalar effects(allocates)
import func @print(ptr) effects(io)
`

// In these tests `f32 add(…)` is short for the instruction on floats.
var short = regexp.MustCompile(`= (f32|i64) (\w+\(.*?\))`)

func module(body string) string {
	body = short.ReplaceAllString(body, `= op tensor.$2 -> ptr attrs {element: "$1"}`)
	return declarations + "func @f(%a: ptr, %b: ptr, %c: ptr) -> ptr {\nentry:" + body + "\n}"
}

func fuse(t *testing.T, body string) *passtest.Outcome {
	t.Helper()
	return passtest.RunPass(t, host.Fusion{}, module(body))
}

func TestTreeBecomesOneInstructionWithItsKernel(t *testing.T) {
	got := fuse(t, `
		%product = f32 mul(%a, %b)
		%sum = f32 add(%product, %c)
		%two = f32 scalar(2.0:f32)
		%scaled = f32 mul(%a, %two)
		%kept = f32 relu(%sum)
		%all = f32 div(%kept, %scaled)
		ret %all`)
	got.WantCount(1, "= op ")
	got.Want("%all = op tensor.fused(%a, %b, %c, 2.0:f32)", "func @tensor.kernel.mul_add_mul_relu.", "inputs: [0, 0, 0, 1]",
		`steps: [["mul", 0, 1], ["add", 4, 2], ["mul", 0, 3], ["relu", 5], ["div", 7, 6]]`, "float t4 = t3 / t2; return t4;")
	got.WantRemark("fused 5 operations")
}

func TestEqualTreesShareAKernelButNotTheirLines(t *testing.T) {
	got := fuse(t, `
		%x = f32 mul(%a, %b)
		%y = f32 relu(%x)
		call @print(%y)
		%z = f32 mul(%y, %c)
		%w = f32 relu(%z)
		ret %w`)
	got.WantCount(1, "artifact tensor")
	sites := regexp.MustCompile(`sites: \[(\d+), (\d+)\]`).FindAllStringSubmatch(got.Text, -1)
	if len(sites) != 2 || sites[0][1] >= sites[0][2] || sites[0][2] >= sites[1][1] {
		t.Errorf("want two uses with rising lines, got %v", sites)
	}
}

func TestOneProductTakesAnEpilogue(t *testing.T) {
	got := fuse(t, `
		%first = f32 matmul(%a, %b)
		%second = f32 matmul(%b, %c)
		%sum = f32 add(%first, %second)
		%kept = f32 relu(%sum)
		ret %kept`)
	got.Want("%first = op tensor.matmul(%a, %b)", "%kept = op tensor.matmul_fused(%b, %c, %first)")
}

func TestFactorsAreNotPartOfTheEpilogue(t *testing.T) {
	got := fuse(t, `
		%x = f32 mul(%a, %b)
		%y = f32 relu(%x)
		%product = f32 matmul(%y, %c)
		%sum = f32 add(%product, %y)
		ret %sum`)
	got.Want("%y = op tensor.fused(%a, %b)", "%sum = op tensor.matmul_fused(%y, %c, %y)")
}

func TestFusesAlongEdgesWithOneHandler(t *testing.T) {
	const body = `
		%x = f32 mul(%a, %b) to next unwind failed(%a)
	next:
		%y = f32 relu(%x) to done unwind failed(STATE)
	done:
		ret %y
	failed(%state: ptr):
		ret %state`
	fuse(t, strings.Replace(body, "STATE", "%a", 1)).Want("%y = op tensor.fused(%a, %b)")
	fuse(t, strings.Replace(body, "STATE", "%b", 1)).WantUnchanged()
}

func TestWhatStaysApart(t *testing.T) {
	for name, body := range map[string]string{
		"one instruction":  "%s = f32 scalar(1.0:f32); %y = f32 mul(%a, %s)",
		"a second user":    "%x = f32 mul(%a, %b); %y = f32 relu(%x); call @print(%x)",
		"output between":   "%x = f32 mul(%a, %b); call @print(%a); %y = f32 relu(%x)",
		"a store between":  "%x = f32 mul(%a, %b); store %c, 0:i64; %y = f32 relu(%x)",
		"an error between": "%x = f32 mul(%a, %b); %t = f32 transpose(%c); %y = f32 add(%x, %t)",
		"another hint":     `%x = f32 mul(%a, %b) hint "gpu"; %y = f32 relu(%x)`,
		"integer division": "%x = i64 div(%a, %b); %y = i64 add(%x, %c)",
		"a branch between": "%x = f32 mul(%a, %b); %no = eq %c, null; br %no, out, on; out:; ret %c; on:; %y = f32 relu(%x)",
		"a loop between":   "%x = f32 mul(%a, %b); jump on; on:; %y = f32 relu(%x); %no = eq %y, null; br %no, on, out; out:",
	} {
		t.Run(name, func(t *testing.T) {
			fuse(t, "\n"+strings.ReplaceAll(body, "; ", "\n")+"\nret %y").WantUnchanged()
		})
	}
}

func TestLongChainsAreCutAtTheLimits(t *testing.T) {
	chain := func(steps int, link string) string {
		body := "\n%x0 = f32 relu(%a)\n"
		for i := 1; i < steps; i++ {
			body += fmt.Sprintf(link, i, i-1)
		}
		return body + fmt.Sprintf("ret %%x%d", steps-1)
	}
	const newInput = "%%s%[1]d = f32 scalar(%[1]d.0:f32)\n%%x%[1]d = f32 add(%%x%[2]d, %%s%[1]d)\n"
	fuse(t, chain(16, newInput)).WantCount(1, "= op ")
	fuse(t, chain(17, newInput)).WantCount(2, "= op tensor.fused")
	const sameInput = "%%x%d = f32 add(%%x%d, %%b)\n"
	fuse(t, chain(128, sameInput)).WantCount(1, "= op ")
	fuse(t, chain(130, sameInput)).WantCount(2, "= op tensor.fused")
}

func TestSecondRunGrowsATreeAndDropsItsOldKernel(t *testing.T) {
	first := fuse(t, `
		%x = f32 matmul(%a, %b)
		%y = f32 add(%x, %c)
		call @print(%a)
		%z = f32 relu(%y)
		ret %z`)
	first.Want("artifact tensor matmul_add.")
	got := passtest.RunPass(t, host.Fusion{}, strings.Replace(first.Text, "call @print(%a)", "", 1))
	got.WantCount(1, "artifact tensor")
	got.Want("%z = op tensor.matmul_fused(%a, %b, %c)", "artifact tensor matmul_add_relu.")
}
