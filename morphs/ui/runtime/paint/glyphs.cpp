// Text, and the lines that decorate it.
#include <cairo.h>

#include "paint/painter.h"
#include "text/word.h"

namespace morph::ui {

void Painter::write(const Word& word, int first, int end, Point at, const Style& style) const {
  const float size = style.text.font_size;
  if (size < 0.5f) return;
  if (snaps) at.y = roundf(at.y + nudge.y) - nudge.y;
  double left, top, right, bottom;
  cairo_clip_extents(cairo, &left, &top, &right, &bottom);
  use(style.text.color);
  for (int i = first; i < end; at.x += advance_of(word.glyphs[i++], style)) {
    const Glyph& glyph = word.glyphs[i];
    if (at.x < left - 4 * size || at.x > right + 4 * size) continue;
    const cairo_glyph_t placed = {glyph.index, at.x + glyph.offset.x * size,
                                  at.y + glyph.offset.y * size};
    cairo_set_font_face(cairo, painter_of(*glyph.font));
    cairo_set_font_size(cairo, size);
    // Outlines, because cairo before 1.18 puts its cached bitmaps on whole pixels, which spoils
    // the spacing of unhinted text.
    cairo_glyph_path(cairo, &placed, 1);
  }
  cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_WINDING);
  cairo_fill(cairo);
  cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
}

void paint_glyphs(const Painter& painter, const Item& item) {
  const Style& style = *item.style;
  const Metrics metrics = metrics_of(style);
  const float baseline = item.rect.top + metrics.ascent, size = style.text.font_size;
  painter.write(*item.fragment.word, item.fragment.first_glyph, item.fragment.end_glyph,
                {item.rect.left, baseline}, style);
  const float tops[] = {baseline + size / 12, item.rect.top, baseline - metrics.ascent / 3};
  for (int i = 0; i < 3; i++) {
    if (!(style.text.decorations & 1 << i)) continue;
    const Rect line = {item.rect.left, tops[i], item.rect.right,
                       tops[i] + larger(1, floorf(size / 12))};
    painter.fill({painter.snapped(line), {}}, style.text.decorations_color);
  }
}

}  // namespace morph::ui
