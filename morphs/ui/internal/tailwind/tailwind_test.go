package tailwind_test

import (
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/morphc/morphc/frontend/css"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs/ui/internal/style"
	"github.com/morphc/morphc/morphs/ui/internal/tailwind"
)

const oracle = "../../../../tests/components/oracle/"

var forms = strings.Fields(`-m-2 -mx-0.5 -top-1/2 -translate-x-1/2 -rotate-45 -z-10 -order-1 -mt-[3px] -scale-x-100 -tracking-wide
	w-[37px] w-[calc(100%-2rem)] h-[calc(50vh_+_3px)] text-[13px] text-[#123456] bg-[rgb(1,2,3)] border-[3px] border-[#abc] font-[550]
	shadow-[0_1px_2px_red] rotate-[17deg] leading-[1.1] duration-[70ms] bg-red-500/50 text-white/5 border-t-black/[0.37] bg-[#f00]/25
	hover:p-2 focus:p-1 active:p-3 disabled:p-0 hover:focus:m-1 hover:px-1 first:m-0 last:m-1 odd:p-1 even:p-2 placeholder:text-red-500
	group-hover:p-4 focus-within:p-1 focus-visible:p-2 enabled:p-3 !p-5`)

// realSheet returns the rules that Tailwind itself makes for the classes, in its order.
func realSheet(t *testing.T, classes []string) []css.Rule {
	if _, err := os.Stat(oracle + "node_modules"); err != nil {
		testtool.Missing(t, "Tailwind, which `make tools` installs")
	}
	node := exec.Command(testtool.Find(t, "node"), oracle+"sheet.js")
	node.Stdin = strings.NewReader(strings.Join(classes, " "))
	text, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	return style.Builtin(string(text)).Rules
}

// meaning parses a real rule, with its custom properties put in as a browser would.
func meaning(t *testing.T, rule css.Rule) style.Declarations {
	variables, parsed := style.Variables{}, style.Declarations{}
	for _, d := range rule.Declarations {
		variables[d.Property] = d.Value
	}
	for _, d := range rule.Declarations {
		property, text := d.Property, d.Value.String()
		switch {
		case property == "transform" && text != "none":
			parsed[property] = style.UtilityTransform
			continue
		case property == "box-shadow": // the rest of it is for rings
			text = strings.Replace(variables["--tw-shadow"].String(), "0 0 #0000", "none", 1)
		case strings.HasPrefix(property, "--tw-shadow") || strings.HasPrefix(property, "--") && strings.HasSuffix(property, "opacity"):
			continue
		case strings.HasPrefix(property, "border") && strings.HasSuffix(property, "width"): // Tailwind's reset says solid
			_ = parsed.SetText(strings.Replace(property, "width", "style", 1), "solid", nil)
		}
		if err := parsed.SetText(property, text, variables); err != nil {
			t.Errorf("%s: %v", rule.Selectors[0].Text, err)
		}
	}
	return parsed
}

func TestUtilitiesAreTailwindsOwnAndInItsOrder(t *testing.T) {
	var ours []tailwind.Utility
	var classes []string
	for _, class := range append(tailwind.Classes(), forms...) {
		if u, ok := tailwind.Resolve(class, nil); ok {
			ours, classes = append(ours, u), append(classes, class)
		} else if slices.Contains(forms, class) {
			t.Errorf("%s does not resolve", class)
		}
	}
	slices.SortFunc(ours, tailwind.Compare)
	real := realSheet(t, classes)
	if t.Logf("%d classes", len(ours)); len(ours) < 4000 || len(real) != len(ours) {
		t.Errorf("we have %d classes, and Tailwind made %d rules", len(ours), len(real))
	}
	for i, u := range ours[:min(len(ours), len(real))] {
		if diff := cmp.Diff(real[i].Selectors[0], u.Selector, cmpopts.IgnoreFields(css.Selector{}, "Text"), cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Fatalf("rule %d: %s", i, diff)
		}
		if want := meaning(t, real[i]); !reflect.DeepEqual(want, u.Declarations) || u.Important != real[i].Declarations[0].Important {
			t.Errorf("%s: got %v, want %v", u.Class, u.Declarations, want)
		}
	}
}

func TestWhatDoesNotResolve(t *testing.T) {
	for class, inFamily := range map[string]bool{
		"p-13": true, "-p-2": true, "bg-red-550": true, "bg-red-500/33": true, "w-[red]": true, "w-[": true, "md:flex": true, "grid": true,
		"-m-auto": true, "card": false, "panel": false, "w[3px]": false, "": false,
	} {
		if _, ok := tailwind.Resolve(class, nil); ok || tailwind.InFamily(class) != inFamily {
			t.Errorf("%q: resolves %v, in a family %v", class, ok, !inFamily)
		}
	}
}
