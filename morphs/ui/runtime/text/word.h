// Words, shaped by HarfBuzz with unhinted advances.
#pragma once

#include "text/font.h"

namespace morph::ui {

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

// advance_of gives the room that a glyph takes, in pixels. Chromium cuts the size of a font to
// 100ths and then 64ths of a pixel, which can decide whether a long line fits.
inline float advance_of(const Glyph& glyph, const Style& style) {
  const int hundredths = static_cast<int>(style.text.font_size * 100);
  return glyph.advance * (hundredths * 64 / 100) / 64 +
         (glyph.advance != 0 ? style.text.letter_spacing.px : 0);
}

}  // namespace morph::ui
