package components

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"path/filepath"
	"strings"
	"testing"
)

func screenshot(t *testing.T, program, name string) image.Image {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(read(t, filepath.Join(filepath.Dir(program), name))))
	must(t, err)
	return picture
}

func hexAt(picture image.Image, x, y int) string {
	r, g, b, _ := picture.At(x, y).RGBA()
	return fmt.Sprintf("%x%x%x", (r+0x888)/0x1111, (g+0x888)/0x1111, (b+0x888)/0x1111)
}

// Each box is 40 by 40, at the left edge of its row, which is 60 high.
var swatches = []struct {
	jsx    string
	points map[image.Point]string
}{
	{`<div style={{ background: 'red', borderRadius: '50%' }}/>`, map[image.Point]string{{20, 20}: "f00", {2, 2}: "fff"}},
	{`<div style={{ border: '8px solid blue', borderLeftColor: 'lime' }}/>`, map[image.Point]string{{20, 2}: "00f", {2, 20}: "0f0", {20, 20}: "fff"}},
	{`<div style={{ background: 'linear-gradient(to right, #000, #fff)' }}/>`, map[image.Point]string{{0, 9}: "000", {21, 9}: "888"}},
	{`<div style={{ opacity: 0.4, background: 'red' }}><div style={{ background: '#000' }}/></div>`, map[image.Point]string{{9, 9}: "999"}},
	{`<div style={{ boxShadow: '50px 0 8px #000', outline: '2px solid red' }}/>`, map[image.Point]string{{70, 20}: "000", {89, 20}: "777", {41, 20}: "f00", {20, 20}: "fff"}},
	{`<div style={{ overflow: 'hidden' }}><div style={{ width: 90, background: 'red' }}/></div>`, map[image.Point]string{{39, 9}: "f00", {40, 9}: "fff"}},
	{`<div style={{ background: 'red' }}><div style={{ position: 'relative', zIndex: -1, left: 20, background: 'blue' }}/></div>`, map[image.Point]string{{30, 9}: "f00", {50, 9}: "00f"}},
	{`<div style={{ background: 'red', transform: 'rotate(45deg)' }}/>`, map[image.Point]string{{2, 2}: "fff", {44, 20}: "f00"}},
	{`<div style={{ background: 'red', transform: 'perspective(50px) rotateY(50deg)' }}/>`, map[image.Point]string{{4, -4}: "f00", {27, 2}: "fff", {27, 20}: "f00"}},
	{`<div style={{ border: 'dashed red', borderWidth: '0 0 0 8px' }}/>`, map[image.Point]string{{4, 30}: "f00", {38, 20}: "fff", {38, 30}: "fff", {10, 1}: "fff"}},
	{`<div style={{ background: 'red', borderRadius: '20px / 4px' }}/>`, map[image.Point]string{{1, 0}: "fff", {1, 5}: "f00"}},
	{`<div style={{ background: 'linear-gradient(#000 -100%, #fff)' }}/>`, map[image.Point]string{{9, 2}: "888"}},
	{`<div><img src="a.png" width={[9][0]} style={{ width: 30 }}/><img src="a.png" className="block w-2" width={[30][0]}/></div>`, map[image.Point]string{{28, 9}: "0f0", {4, 38}: "0f0", {20, 38}: "fff"}},
	{`<div style={{ fontSize: 30, color: 'blue' }}>█</div>`, map[image.Point]string{{10, 20}: "00f", {30, 20}: "fff"}},
	{`<div><img src="a.png" width={40}/></div>`, map[image.Point]string{{38, 38}: "0f0"}},
	{`<div><img src={['a.jpg'][0]} height="20"/></div>`, map[image.Point]string{{18, 18}: "0f0", {22, 18}: "fff"}},
}

func TestPixels(t *testing.T) {
	t.Parallel()
	green := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(green, green.Rect, image.NewUniform(color.RGBA{G: 255, A: 255}), image.Point{}, draw.Src)
	var asPNG, asJPEG bytes.Buffer
	must(t, png.Encode(&asPNG, green))
	must(t, jpeg.Encode(&asJPEG, green, nil))
	var rows string
	for _, s := range swatches {
		rows += "<section>" + s.jsx + "</section>"
	}
	folder := folderOf(t, "a.png", asPNG.String(), "a.jpg", asJPEG.String(),
		"a.css", "body { padding: 0 } section { height: 60px } div { width: 40px; height: 40px; box-sizing: border-box }",
		"App.mx", "import './a.css'\nexport default () => <morph-window width={100} height={1000}>"+rows+"</morph-window>")
	program := build(t, folder+"/App.mx", sanitized)
	output(t, program, "screenshot a.png")
	picture := screenshot(t, program, "a.png")
	for row, s := range swatches {
		for at, want := range s.points {
			if got := hexAt(picture, at.X, at.Y+60*row); got != want {
				t.Errorf("%s\nat %v is %s, want %s", s.jsx, at, got, want)
			}
		}
	}
}

// Only what changes is laid out and painted again. Resizing there and back does all of it.
func TestExamplesLookTheSameAsIfDrawnAfresh(t *testing.T) {
	t.Parallel()
	for name, size := range map[string]string{"counter": "320 200", "todo": "400 380", "dashboard": "1040 660"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := root + "/examples/components/" + name
			if got := morphc.Command("", "check", folder+"/App.mx"); got.Stderr != "" {
				t.Error(got.Stderr)
			}
			program := build(t, folder+"/App.mx", quick)
			output(t, program, read(t, folder+"/tour.txt")+"resize "+size+"0\nresize "+size+"\nwait 1000\nscreenshot afresh.png")
			toured, afresh := screenshot(t, program, name+".png"), screenshot(t, program, "afresh.png")
			colors := map[string]bool{}
			for y := range toured.Bounds().Dy() {
				for x := range toured.Bounds().Dx() {
					r1, g1, b1, _ := toured.At(x, y).RGBA()
					r2, g2, b2, _ := afresh.At(x, y).RGBA()
					if d := int(r1+g1+b1) - int(r2+g2+b2); max(d, -d) > 0x2000 {
						t.Fatalf("the pixel at %d, %d is %v, and afresh %v", x, y, toured.At(x, y), afresh.At(x, y))
					}
					if x%3 == 0 && y%3 == 0 {
						colors[hexAt(toured, x, y)] = true
					}
				}
			}
			if len(colors) < 10 {
				t.Errorf("the picture has only %d colours", len(colors))
			}
		})
	}
}
