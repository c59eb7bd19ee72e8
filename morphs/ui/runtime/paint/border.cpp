// Borders and outlines.
#include <cairo.h>

#include "paint/painter.h"

namespace morph::ui {
namespace {

// paint_ring paints a border or an outline all the way round, in one colour and style.
void paint_ring(const Painter& painter, const Shape& outer, const Edges& widths, float width,
                Keyword style, Color color) {
  const auto part = [&](float share) {
    Edges edges;
    for (const Side side : kSides) edges[side] = widths[side] * share;
    return outer.inside(edges);
  };
  cairo_t* cairo = painter.cairo;
  painter.use(color);
  if (style == kDashed || style == kDotted) {
    painter.trace(outer);
    painter.trace(part(1));
    cairo_clip(cairo);
    const double dashes[] = {style == kDashed ? 3.0 * width : width,
                             style == kDashed ? 2.0 * width : width};
    cairo_set_dash(cairo, dashes, 2, 0);
    cairo_set_line_width(cairo, width);
    painter.trace(part(0.5f));
    return cairo_stroke(cairo);
  }
  const int bands = style == kDouble && width >= 3 ? 3 : 1;
  for (int i = 0; i <= bands; i++) painter.trace(part(static_cast<float>(i) / bands));
  cairo_fill(cairo);
}

// color_of darkens the sides that a relief puts in the shade.
Color color_of(const Style& style, Side side) {
  const Keyword line = style.border_style[side];
  const bool upper = side == kTop || side == kLeft;
  const bool shaded = upper ? line == kInset || line == kGroove : line == kOutset || line == kRidge;
  const Color c = style.border_color[side];
  return shaded ? Color{c.r * 2 / 3, c.g * 2 / 3, c.b * 2 / 3, c.a} : c;
}

// is_one_ring reports whether the sides can be painted at once. A dashed line has one width.
bool is_one_ring(const Style& style, const Edges& widths, Side first) {
  const Keyword line = style.border_style[first];
  const Color color = color_of(style, first);
  for (const Side side : kSides) {
    if ((line == kDashed || line == kDotted) && widths[side] != widths[first]) return false;
    const Color own = color_of(style, side);
    if (widths[side] > 0 &&
        (style.border_style[side] != line || std::memcmp(&own, &color, sizeof own) != 0))
      return false;
  }
  return true;
}

// Each side owns a wedge, which reaches past the corners' curves along the lines of the joins.
void clip_to_wedge(cairo_t* cairo, Rect outer, const Edges& widths, Side side) {
  const float depth = smaller(outer.width() / larger(widths.along(kX), 0.01f),
                              outer.height() / larger(widths.along(kY), 0.01f));
  for (int i = 0; i < 4; i++) {
    const int c = (side + (i == 1 || i == 2)) % 4;
    const Point in = {c % 3 ? -widths[kRight] : widths[kLeft],
                      c < 2 ? widths[kTop] : -widths[kBottom]};
    const float by = i < 2 ? 0 : depth;
    cairo_line_to(cairo, outer.corner(c).x + by * in.x, outer.corner(c).y + by * in.y);
  }
  cairo_clip(cairo);
}

}  // namespace

void paint_border(const Painter& painter, const Style& style, const Shape& outer,
                  const Edges& widths) {
  for (const Side side : kSides) {
    if (widths[side] <= 0) continue;
    const bool whole = is_one_ring(style, widths, side);
    cairo_save(painter.cairo);
    if (!whole) clip_to_wedge(painter.cairo, outer.rect, widths, side);
    paint_ring(painter, outer, widths, widths[side], style.border_style[side],
               color_of(style, side));
    cairo_restore(painter.cairo);
    if (whole) return;
  }
}

void paint_outline(const Painter& painter, const Item& item) {
  const Style& style = *item.style;
  const float w = style.outline_width;
  const Shape outer = shape_of(style, painter.snapped(item.rect)).grown(w + style.outline_offset);
  paint_ring(painter, outer, {{w, w, w, w}}, w, style.outline_style, style.outline_color);
}

}  // namespace morph::ui
