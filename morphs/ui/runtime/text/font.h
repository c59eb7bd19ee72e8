// Fonts, found through fontconfig.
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

// font_for returns the font itself if it has a code point, and else the nearest that does.
const Font* font_for(const Font& font, uint32_t code_point);

_cairo_font_face* painter_of(const Font& font);

// Metrics are those of a style's font, rounded as browsers round them.
struct Metrics {
  float ascent, descent;
  float above, below;  // the same with the leading: together they are the line height
};
Metrics metrics_of(const Style& style);

}  // namespace morph::ui
