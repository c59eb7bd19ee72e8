package components

import (
	"strings"
	"testing"
)

// The overflow of body is the window's: it does not clip body, nor keep its margins in.
func TestTheWindowTakesTheOverflowOfBody(t *testing.T) {
	t.Parallel()
	folder := appOf(t, "body { padding: 0 } body:active { overflow: hidden } p { height: 1000px; margin: 10px }", `<body id="body"><p id="p"/></body>`)
	got := output(t, build(t, folder+"/App.mx", sanitized), "wheel #p 50\nbox #body\ndown #p\nwheel #p 50\nbox #body")
	if want := "> box #body\n0 -40 800 1000\n"; strings.Count(got, want) != 2 {
		t.Errorf("want %q twice in\n%s", want, got)
	}
}
