// Package graphics tests the graphics package from source text to pixels, on real OpenGL.
//
// In the programs of testdata, a comment `// => text` gives the next line that
// is printed, and `// error: text` a diagnostic on its line. A pixel prints as
// "pixel R G B A", and may be 2 of 255 off. All values were worked out from
// docs/graphics.md, not copied from a run.
package graphics
