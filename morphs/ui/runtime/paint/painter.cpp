#include "paint/painter.h"

#include <cairo.h>

#include "optional.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

void paint_box(const Painter& painter, const Item& item) {
  const Style& style = *item.style;
  const auto shadows = [&](bool inset) {
    for (int i = style.box_shadow.size() - 1; i >= 0; i--) {
      const Shadow& shadow = style.box_shadow[i];
      if (!shadow.inset == !inset && shadow.color.a > 0)
        features.paint_shadow(painter, item, shadow);
    }
  };
  Shape shape = shape_of(style, painter.snapped(item.rect));
  Edges border = style.border;
  if (!item.fragment.opens) border[kLeft] = 0, shape.radii[0] = shape.radii[3] = {};
  if (!item.fragment.closes) border[kRight] = 0, shape.radii[1] = shape.radii[2] = {};
  if (shape.rect.empty()) return;
  shadows(false);
  // The canvas has html's colour already.
  if (item.element != document.html) painter.fill(shape, style.background_color);
  if (style.background_image) {
    features.paint_gradient(painter, *style.background_image, shape, shape.rect.inside(border));
  }
  shadows(true);
  if (border.along(kX) + border.along(kY) > 0) features.paint_border(painter, style, shape, border);
}

void paint_scrollbar(const Painter& painter, const Item& item) {
  const Style& style = *item.element->style;  // html's, for the viewport
  const Rect thumb = item.fragment.rect.grown(-1);
  const float r = smaller(style.scrollbar_radius.px, smaller(thumb.width(), thumb.height()) / 2);
  painter.fill({item.rect, {}}, style.scrollbar_track_color);
  painter.fill({thumb, {{r, r}, {r, r}, {r, r}, {r, r}}}, style.scrollbar_thumb_color);
}

}  // namespace

bool Painter::enter(const Place& place) {
  const double* m = place.matrix.m;
  snaps = place.matrix.only_moves();
  nudge = place.matrix.map(Point{});
  cairo_identity_matrix(cairo);
  const double scale = fabs(m[0] * m[4] - m[1] * m[3]);
  if (!place.matrix.affine() || !(scale > 1e-9 && scale < 1e9)) return false;
  const cairo_matrix_t matrix = {m[0], m[3], m[1], m[4], m[2], m[5]};
  cairo_set_matrix(cairo, &matrix);
  return true;
}

void Painter::clip(Rect rect) const {
  cairo_rectangle(cairo, rect.left, rect.top, larger(0, rect.width()), larger(0, rect.height()));
  cairo_clip(cairo);
}

Rect Painter::snapped(Rect rect) const {
  if (!snaps) return rect;
  const Rect r = rect.moved(nudge);
  const Rect rounded = {roundf(r.left), roundf(r.top), roundf(r.right), roundf(r.bottom)};
  return rounded.moved(Point{} - nudge);
}

void Painter::use(Color c) const {
  cairo_set_source_rgba(cairo, c.r / 255, c.g / 255, c.b / 255, c.a);
}

void Painter::trace(const Shape& shape) const {
  // cairo's coordinates end at about eight million, and a long list can be longer than that.
  constexpr float kFar = 30000;
  const Rect r = snaps ? shape.rect.meet(Rect{}.grown(kFar).moved(Point{} - nudge)) : shape.rect;
  if (r.empty()) return;
  cairo_new_sub_path(cairo);
  for (int i = 0; i < 4; i++) {
    const Point c = r.corner(i), radius = shape.radii[i];
    if (radius.x <= 0 || radius.y <= 0) {
      cairo_line_to(cairo, c.x, c.y);
      continue;
    }
    constexpr float kHandle = 0.44772f;  // of the Bézier curve nearest to a quarter circle
    const Point along_x = {i % 3 ? -radius.x : radius.x, 0},
                along_y = {0, i < 2 ? radius.y : -radius.y};
    const Point from = i % 2 ? along_x : along_y, to = i % 2 ? along_y : along_x;
    cairo_line_to(cairo, c.x + from.x, c.y + from.y);
    cairo_curve_to(cairo, c.x + from.x * kHandle, c.y + from.y * kHandle, c.x + to.x * kHandle,
                   c.y + to.y * kHandle, c.x + to.x, c.y + to.y);
  }
  cairo_close_path(cairo);
}

void Painter::fill(const Shape& shape, Color color) const {
  if (color.a <= 0) return;
  use(color);
  trace(shape);
  cairo_fill(cairo);
}

void Painter::paint(const Item& item) const {
  cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
  if (item.kind == Item::kBox) {
    paint_box(*this, item);
  } else if (item.kind == Item::kGlyphs) {
    features.paint_glyphs(*this, item);
  } else if (item.kind == Item::kContent) {
    (item.element->field ? features.paint_field : features.paint_picture)(*this, item);
  } else if (item.kind == Item::kOutline) {
    features.paint_outline(*this, item);
  } else {
    paint_scrollbar(*this, item);
  }
}

}  // namespace morph::ui
