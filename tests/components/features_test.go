package components

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/nir"
)

// linkedBy names functions of the runtime that only a feature brings in.
var linkedBy = map[string]string{
	"TEXT": "paint_glyphs shape", "INLINE": "lay_out_lines", "FLEX": "lay_out_flex", "POSITION": "lay_out_positioned",
	"ZINDEX": "sort_layers", "SCROLL": "clip_content apply_clips", "RADIUS": "round_corners", "BORDER": "paint_border",
	"OUTLINE": "paint_outline", "SHADOW": "paint_shadow", "GRADIENT": "paint_gradient", "OPACITY": "paint_opacity",
	"CURSOR": "show_cursor", "TRANSFORM": "flat_transform paint_in_perspective", "ANIMATION": "animate", "IMAGE": "find_picture",
	"INPUT": "edit paint_field", "EVENT": "call_handler handle_key", "REACTIVITY": "mount_list bind_attributes",
	"COMPUTED_STYLE": "parse_value tokenize",
}

func everyFeature() (defines nir.List) {
	for _, feature := range slices.Sorted(maps.Keys(linkedBy)) {
		defines = append(defines, nir.String("MORPH_FEATURE_"+feature))
	}
	return defines
}

func TestWhatAnAppDoesNotUseIsNotLinked(t *testing.T) {
	t.Parallel()
	entry := folderOf(t, "App.mx", "export default () => <div/>") + "/App.mx"
	for w, want := range map[way]bool{quick: false, sanitized: true} {
		program := build(t, entry, w)
		output(t, program, "key Tab\nscreenshot a.png")
		symbols, err := exec.CommandContext(t.Context(), testtool.Find(t, "nm"), "-C", program).Output()
		must(t, err)
		for feature, functions := range linkedBy {
			for function := range strings.FieldsSeq(functions) {
				if got := strings.Contains(string(symbols), " morph::ui::"+function+"("); got != want {
					t.Errorf("%s: %s of %s is linked: %v", w.name, function, feature, got)
				}
			}
		}
	}
}

func TestOneHeadingFitsIn200KB(t *testing.T) {
	t.Parallel()
	program := build(t, root+"/bench/components/heading.mx", optimized)
	must(t, exec.CommandContext(t.Context(), testtool.Find(t, "strip"), program).Run())
	info, err := os.Stat(program)
	must(t, err)
	if t.Log(info.Size()); info.Size() > 200_000 {
		t.Errorf("it has %d bytes", info.Size())
	}
}

func TestFeaturesFollowWhatIsUsed(t *testing.T) {
	t.Parallel()
	for view, want := range map[string]string{
		"<div/>":                                                "",
		"<h1>Hi</h1>":                                           "TEXT BOLD MARGIN_COLLAPSE",
		"App ? <div/> : 'text'":                                 "TEXT REACTIVITY",
		"<span class='block'/>":                                 "",
		"<span class='hover:block'/>":                           "INLINE",
		"<div style={{ display: 'initial' }}/>":                 "INLINE",
		"<div class='flex absolute z-10'/>":                     "FLEX POSITION ZINDEX",
		"<div class='overflow-y-auto rounded'/>":                "SCROLL RADIUS",
		"<div class='border outline opacity-50'/>":              "BORDER OUTLINE OPACITY",
		"<div class='border-none shadow-none transform-none'/>": "",
		"<div class='hover:rotate-3'/>":                         "TRANSFORM",
		"<div class={String({ flex: 1, 'a absolute': 1 })}/>":   "FLEX POSITION REACTIVITY",
		"<div tabIndex={0}/>":                                   "EVENT",
		"<input/>":                                              "TEXT INLINE BORDER CURSOR INPUT EVENT",
		"<div style={{ boxShadow: `${App}` }}/>":                "SHADOW REACTIVITY COMPUTED_STYLE",
		"<div style={{ background: `${App}` }}/>":               "GRADIENT REACTIVITY COMPUTED_STYLE",
		"<div class='animate-spin' onBlur={App}/>":              "TRANSFORM ANIMATION EVENT",
	} {
		text := emitted(t, "features", folderOf(t, "App.mx", app("", "", view))+"/App.mx")
		// The default body has these two.
		text = strings.NewReplacer("MORPH_FEATURE_", "", "BORDER_BOX", "", "MIN_MAX", "").Replace(text)
		if got := strings.Join(strings.Fields(text), " "); got != want {
			t.Errorf("%s: got %s, want %s", view, got, want)
		}
	}
}
