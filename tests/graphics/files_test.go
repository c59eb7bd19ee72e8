package graphics

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

var fuzzRuns = flag.Int("fuzz-runs", 40000, "how many inputs to give the OBJ reader")

func encodePNG(t *testing.T, picture image.Image) []byte {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func encodeJPEG(t *testing.T, picture image.Image) []byte {
	var data bytes.Buffer
	if err := jpeg.Encode(&data, picture, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// file is something to load, and the start of what the loader should print for it.
type file struct {
	data []byte
	want string
}

// wantLoaded has one program load and draw each file, by the ending of its name.
func wantLoaded(t *testing.T, program string, files map[string]file) {
	t.Helper()
	folder, names := t.TempDir(), slices.Sorted(maps.Keys(files))
	for name, f := range files {
		write(t, folder, name, f.data)
	}
	lines := strings.Split(output(t, command(t, folder, nil, append([]string{program}, names...)...)), "\n")
	for i, name := range names {
		got := strings.Replace(lines[i], "graphics: cannot load '"+name+"': ", "refused: ", 1)
		if want := files[name].want; got == "" || !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

const plainOBJ = `v -1 -1 0
v 1 -1 0
v 1 1 0
v -1 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
vn 0 0 1
f 1/1/1 2/2/1 3/3/1
f 1/1/1 3/3/1 4/4/1
`

const exportedOBJ = `# Exported mesh, "Würfel"
mtllib my scene.mtl
o Plane.001

g front side
v  -1.000000e+00 -1E0 0.0000 1.0
v	+1.	-1.0	1e-60 0.5 0.5 0.5
v 10e-1 1 -0.0   # a corner
v -.1e1 \
   1 0
vt 0
vt 1 0 0
vt 1.0 1.0
vt 0 1
vn 0 0 1
vp 0.5
usemtl Material.001
s off
l 1 2
f -4/-4/-1 -3/-3/-1 \
  -2/-2/-1 -1/-1/-1 `

func meshFiles() map[string]file {
	// The loader shows u, v and the normal's z at the middle of each quarter, from the top left.
	const whole, bare = "1 3 4, 3 3 4, 1 1 4, 3 1 4", "0 0 0, 0 0 0, 0 0 0, 0 0 0"
	points, faces, _ := strings.Cut(plainOBJ, "f ")
	files := map[string]file{}
	for name, c := range map[string][2]string{
		"plain":        {plainOBJ, whole},
		"exported":     {exportedOBJ, whole},
		"crlf":         {strings.ReplaceAll(exportedOBJ, "\n", "\r\n"), whole},
		"cr":           {strings.ReplaceAll(exportedOBJ, "\n", "\r"), whole},
		"bom":          {"\ufeff" + plainOBJ, whole},
		"faces first":  {"f " + faces + points, whole},
		"later points": {exportedOBJ + "\nv 9 9 9\nvt 9 9\n", whole},
		"pentagon":     {points + "v 0 1 0\nvt .5 1\nf 1/1/1 2/2/1 3/3/1 5/5/1 4/4/1", whole},
		"positions":    {points + "f 1 2 3 4", bare},
		"slashes":      {points + "f 1// 2// 3// 4//", bare},
		"no normals":   {points + "f 1/1 2/2 3/3 4/4", "1 3 0, 3 3 0, 1 1 0, 3 1 0"},
		"no uvs":       {points + "f 1//1 2//1 3//1 4//1", "0 0 4, 0 0 4, 0 0 4, 0 0 4"},

		"empty":        {"", "refused: the file is empty"},
		"no faces":     {points, "refused: line 9: the file ends without a face"},
		"cut face":     {points + "f 1/1/1 2/", "refused: line 10: a face needs three corners"},
		"cut vertex":   {"# a\r\nv 1 2", "refused: line 2: too few numbers for a vertex"},
		"comma":        {"v 1,5 2 3", "refused: line 1: '1,5' is not a finite number"},
		"nan":          {"\nvn nan 0 0", "refused: line 2: 'nan' is not a finite number"},
		"huge":         {"v 1e39 0 0", "refused: line 1: '1e39' is not a finite number"},
		"zero index":   {points + "f 0 1 2", "refused: line 10: there is no vertex 0"},
		"high index":   {points + "f 1/5 2/1 3/1\nf 1 2 3", "refused: line 10: there is no texture coordinate 5"},
		"low index":    {points + "f 1//-2 2 3", "refused: line 10: there is no normal -2"},
		"wide index":   {points + "f 4294967297 2 3", "refused: line 10: '4294967297' is not a corner"},
		"long corner":  {points + "f 1/1/1/1 2 3", "refused: line 10: '1/1/1/1' is not a corner"},
		"zeroed":       {plainOBJ + "\x00\x00\x00", "refused: line 12: not text"},
		"sixteen bits": {"\xff\xfev\x00", "refused: line 1: the text is UTF-16"},
	} {
		files[name+".obj"] = file{[]byte(c[0]), c[1]}
	}
	return files
}

// damaged adds copies of a file that are cut short, which must be refused, and
// copies with a changed byte, for which the loader must print something that starts with flipped.
func damaged(files map[string]file, ending string, data []byte, flipped string) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		files[fmt.Sprint("cut", i, ending)] = file{data[:(len(data)-4)*(i+1)/40], "refused: "}
		changed := slices.Clone(data)
		changed[random.IntN(len(data))] ^= byte(1 + random.IntN(255))
		files[fmt.Sprint("changed", i, ending)] = file{changed, flipped}
	}
}

func imageFiles(t *testing.T) map[string]file {
	// The loader shows red, green and blue, in quarters, after blending over black.
	const colours, grays = "4 0 0, 0 4 0, 0 0 4, 2 2 2", "1 1 1, 2 2 2, 0 0 0, 2 2 2"
	area := image.Rect(0, 0, 32, 32)
	enlarged := func(to draw.Image) image.Image {
		for i := range 32 * 32 {
			to.Set(i%32, i/32, corners().At(i%32/16, i/32/16))
		}
		return to
	}
	palette := color.Palette{corners().At(0, 0), corners().At(1, 0), corners().At(0, 1), corners().At(1, 1)}
	good, photo := encodePNG(t, enlarged(image.NewNRGBA(area))), encodeJPEG(t, enlarged(image.NewRGBA(area)))
	files := map[string]file{
		"rgba.img":      {good, colours},
		"deep.img":      {encodePNG(t, enlarged(image.NewNRGBA64(area))), colours},
		"palette.img":   {encodePNG(t, enlarged(image.NewPaletted(area, palette))), colours},
		"gray.img":      {encodePNG(t, enlarged(image.NewGray(area))), grays},
		"photo.img":     {photo, colours},
		"grayphoto.img": {encodeJPEG(t, enlarged(image.NewGray(area))), grays},
		"wide.img":      {encodePNG(t, image.NewGray(image.Rect(0, 0, 16385, 1))), "refused: an image may have at most 16384 pixels a side"},
		"text.img":      {[]byte(plainOBJ), "refused: not a PNG or JPEG image"},
	}
	damaged(files, ".png.img", good, "refused: ")
	damaged(files, ".jpeg.img", photo, "") // JPEG has no checksum, so some changes only change the picture
	return files
}

// fontTables returns the entry of each table in a font's directory.
func fontTables(font []byte) map[string][]byte {
	entries := map[string][]byte{}
	for i := range int(binary.BigEndian.Uint16(font[4:])) {
		entry := font[12+16*i:][:16]
		entries[string(entry[:4])] = entry
	}
	return entries
}

func fontFiles(t *testing.T) map[string]file {
	font, random := readFont(t), rand.New(rand.NewPCG(3, 4))
	files := map[string]file{"good.ttf": {font, "drawn"}, "text.ttf": {[]byte(plainOBJ), "refused: not a TrueType font"}}
	for _, size := range []int{3, 5, 100, 5000, len(font) / 2, len(font) - 4} {
		files[fmt.Sprint("cut", size, ".ttf")] = file{font[:size], "refused: "}
	}
	for _, tag := range []string{"cmap", "glyf", "head", "hhea", "hmtx", "kern", "loca", "maxp"} {
		for i := range 6 {
			changed := slices.Clone(font)
			entry := fontTables(changed)[tag]
			table := changed[binary.BigEndian.Uint32(entry[8:]):][:min(binary.BigEndian.Uint32(entry[12:]), 12000)]
			for range 1 + i*len(table)/50 {
				table[12+random.IntN(len(table)-12)] ^= byte(1 + random.IntN(255))
			}
			want := "refused: the font's table '" + tag + "' is corrupt"
			if i > 0 { // without its checksum, the damage reaches the parser
				want = ""
				clear(entry[4:8])
			}
			files[fmt.Sprint(tag, i, ".ttf")] = file{changed, want}
		}
	}
	return files
}

func TestFilesLoadAlikeOrAreRefused(t *testing.T) {
	t.Parallel()
	program := build(t, testdata("loader"), llvm)
	t.Run("meshes", func(t *testing.T) { wantLoaded(t, program, meshFiles()) })
	t.Run("images", func(t *testing.T) { wantLoaded(t, program, imageFiles(t)) })
	t.Run("fonts", func(t *testing.T) { wantLoaded(t, program, fontFiles(t)) })
}

func TestFuzzTheOBJReader(t *testing.T) {
	t.Parallel()
	const formats = root + "/morphs/graphics/runtime/formats"
	corpus, fuzzer := t.TempDir(), t.TempDir()+"/fuzzer"
	for name, f := range meshFiles() {
		write(t, corpus, name, f.data)
	}
	out, err := exec.Command(testtool.Find(t, "clang++-19"), "-std=c++17", "-O1", "-Wall", "-Wextra", "-Werror", "-D_GLIBCXX_ASSERTIONS",
		"-fsanitize=fuzzer,address,undefined,float-cast-overflow", "-fno-sanitize-recover=all",
		"-I"+formats, formats+"/obj.cpp", "testdata/fuzz_obj.cpp", "-o", fuzzer).CombinedOutput()
	if bytes.Contains(out, []byte("libclang_rt")) {
		testtool.Missing(t, "libclang-rt-19-dev")
	} else if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	fuzz := exec.Command(fuzzer, "-seed=1", fmt.Sprint("-runs=", *fuzzRuns), "-max_len=1024", "-timeout=60", corpus)
	fuzz.Dir = corpus
	if out, err = fuzz.CombinedOutput(); err != nil || !bytes.Contains(out, fmt.Append(nil, "Done ", *fuzzRuns, " runs")) {
		t.Fatalf("%v\n%s", err, out[max(len(out)-6000, 0):])
	}
}
