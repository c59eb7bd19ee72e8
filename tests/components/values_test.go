package components

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// Each has an inline style's name, its value, and the longhands to look at.
var declarations = [][3]string{
	{"color", "#1a2B3c80", ""}, {"color", "RebeccaPurple", "color border-top-color"}, {"color", "rgb(10% 20 30 / 50%)", ""},
	{"color", "hsl(210deg, 40%, 60%)", ""}, {"color", "hsla(-30 100% 25% / .333)", ""}, {"color", "var(--ink)", ""},
	{"color", "var(--none, #f00)", ""}, {"background", "#abc", "background-color"}, {"backgroundColor", "currentColor", "background-color"},
	{"background", "linear-gradient(45deg, red, blue 20px 50%)", "background-image"},
	{"width", "calc((100% - 2em) / 4 + 1pt)", ""}, {"width", "10vw", ""}, {"height", "2.54cm", ""}, {"minWidth", "3rem", "min-width"},
	{"maxHeight", "calc(50% - 2 * 4px)", "max-height"}, {"margin", "1px 2% -3px", "margin-top margin-left margin-bottom"},
	{"padding", "var(--gap) 0", "padding-top padding-right"}, {"inset", "1px auto", "top left"},
	{"border", "thick dashed teal", "border-left-width border-top-style border-bottom-color"},
	{"borderTop", "solid 1.5px", "border-top-width border-left-width border-top-color"},
	{"borderRadius", "1px 50%", "border-top-right-radius border-bottom-right-radius"},
	{"borderRadius", "1px 2px / 3em", "border-top-left-radius border-bottom-left-radius"}, {"borderTopLeftRadius", "1px 50%", "border-top-left-radius"},
	{"cursor", "zoom-in", ""}, {"justifyContent", "left", "justify-content"}, {"marginInlineEnd", "3px", "margin-right"}, {"boxShadow", "none", "box-shadow"},
	{"outline", "2px dotted #000", "outline-width outline-style"}, {"boxShadow", "inset 0 1px red, 2px 3px 4px 5px", "box-shadow"},
	{"flex", "2", "flex-grow flex-shrink flex-basis"}, {"flex", "none", "flex-grow flex-shrink flex-basis"},
	{"flex", "0 3 10px", "flex-grow flex-shrink flex-basis"}, {"flex", "auto", "flex-grow flex-basis"},
	{"flexFlow", "wrap column", "flex-wrap flex-direction"}, {"gap", "1px 2px", "row-gap column-gap"},
	{"overflow", "visible hidden", "overflow-x overflow-y"}, {"zIndex", "-2", "z-index"}, {"opacity", "40%", ""}, {"order", "3", ""},
	{"font", "italic 600 1.5em/2 'DejaVu Serif', serif", "font-style font-weight font-size line-height font-family"},
	{"fontSize", "larger", "font-size"}, {"fontWeight", "bolder", "font-weight"}, {"lineHeight", "150%", "line-height"},
	{"letterSpacing", "-0.1em", "letter-spacing"}, {"textDecoration", "line-through underline red", "text-decoration-line text-decoration-color"},
	{"display", "inline-flex", ""}, {"paddingLeft", "inherit", "padding-left"}, {"fontFamily", "DejaVu Sans Mono", "font-family"},
	{"transform", "translate(50%, 1em) scale(2)", ""}, {"transform", "rotate(0.25turn) skewX(45deg)", ""},
	{"transform", "perspective(100px) translateZ(20px) rotateX(100grad)", ""}, {"transform", "matrix(1, 2, 3, 4, 5, 6)", ""},
	{"transformOrigin", "top right", "transform-origin"},
	{"transition", "color 1s, top 200ms steps(3, start) -1s", "transition-property transition-duration transition-timing-function transition-delay"},
	{"animation", "Spin 2s cubic-bezier(0.1, 2, 0.3, 1) infinite reverse both", "animation-name animation-iteration-count animation-direction animation-fill-mode animation-timing-function"},
}

// The compiler parses constant values, and the runtime computed ones. Both must agree with Chromium.
func TestValuesComputeAsInChromium(t *testing.T) {
	t.Parallel()
	const sheet = ":root { --ink: var(--navy); --navy: #000080; --gap: 3px }"
	var constants, pairs, script, questions strings.Builder
	var asked []string
	for i, d := range declarations {
		fmt.Fprintf(&constants, "<div id='constant%d' style={{ %s: %q }}/>", i, d[0], d[1])
		fmt.Fprintf(&pairs, "[%q, %q],", d[0], d[1])
		for longhand := range strings.FieldsSeq(cmp.Or(d[2], d[0])) {
			fmt.Fprintf(&script, "style #constant%d %s\nstyle #computed%[1]d %[2]s\n", i, longhand)
			fmt.Fprintf(&questions, "[%d, %q],", i, longhand)
			asked = append(asked, fmt.Sprintf("%s: %s; %s", d[0], d[1], longhand))
		}
	}
	folder := folderOf(t, "a.css", sheet, "App.mx", "import './a.css'\nconst pairs = ["+pairs.String()+"]\nexport default () => <body>"+constants.String()+
		"{pairs.map(([name, value], i) => <div key={i} id={'computed' + i} style={{ [name]: value }}/>)}</body>")
	got := strings.Split(output(t, build(t, folder+"/App.mx", sanitized), script.String()), "\n")[2:]
	want := inChromium(t, folder, sheet, "<body></body>", "["+questions.String()+`].map(([i, longhand]) => {
		const [name, value] = [`+pairs.String()+`][i]
		doc.body.innerHTML = '<div id="it"></div>'
		doc.body.firstChild.style[name] = value
		return style('it', longhand)
	})`)
	for i, question := range asked {
		if constant, computed := got[4*i+1], got[4*i+3]; constant != want[i] || computed != want[i] {
			t.Errorf("%s\n constant %s\n computed %s\n Chromium %s", question, constant, computed, want[i])
		}
	}
}
