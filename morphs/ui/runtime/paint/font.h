// Fonts, found through fontconfig, and words, shaped by HarfBuzz with unhinted advances.
#pragma once

#include "style/style.h"

struct _cairo_font_face;
struct _FcPattern;
struct hb_font_t;

namespace morph::ui {

// Font is one face, at any size. Its measures are in ems.
struct Font {
  _FcPattern* pattern;
  hb_font_t* shaper;
  float units;  // of the shaper, to the em
  float ascent, descent, line_gap, x_height;
  float average_width, widest;
  float weight;
  bool italic;
  mutable _cairo_font_face* painter;
};

// find_font returns the face of the first family in a list that is installed, else a default.
const Font* find_font(const Json* families, float weight, bool italic);

_cairo_font_face* painter_of(const Font& font);

// Metrics are those of a style's font, rounded as browsers round them.
struct Metrics {
  float ascent, descent;
  float above, below;  // the same with the leading: together they are the line height
};
Metrics metrics_of(const Style& style);

struct Glyph {
  const Font* font;
  uint32_t index;
  int cluster;  // the offset of its first byte in the word
  float advance;
  Point offset;
};

// Word is shaped text. Its glyphs go from left to right.
struct Word {
  const Font* font;
  Str text;
  bool ligatures, right_to_left;
  Vec<Glyph> glyphs;
};

const Word* shape(Str text, const Style& style);

// advance_of gives the room that a glyph takes, in pixels.
inline float advance_of(const Glyph& glyph, const Style& style) {
  return glyph.advance * style.text.font_size +
         (glyph.advance != 0 ? style.text.letter_spacing.px : 0);
}

// joins_previous reports whether a code point is part of the character before it.
bool joins_previous(uint32_t code_point);

}  // namespace morph::ui
