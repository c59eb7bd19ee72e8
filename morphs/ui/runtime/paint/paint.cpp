#include "paint/paint.h"

#include <cairo.h>

#include <initializer_list>

#include "optional.h"
#include "paint/font.h"
#include "paint/picture.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

void add_stops(cairo_pattern_t* pattern, const Vec<Stop>& stops, float length) {
  Vec<float> places;
  float reached = 0;
  for (int i = 0; i < stops.size(); i++) {
    const float at = known_or(stops[i].at.of(length) / length, i == 0                  ? 0
                                                               : i == stops.size() - 1 ? 1
                                                                                       : kUnknown);
    places.push(known(at) ? reached = larger(reached, at) : at);
  }
  for (int i = 0; i < stops.size(); i++) {
    int next = i;
    while (!known(places[next])) next++;
    if (next > i) places[i] = places[i - 1] + (places[next] - places[i - 1]) / (next - i + 1);
    // cairo mixes without alpha multiplied in, so a clear stop borrows its neighbours' colours.
    const Color own = stops[i].color;
    for (const int side : {i - 1, i + 1}) {
      const Color c = own.a == 0 && side >= 0 && side < stops.size() ? stops[side].color : own;
      cairo_pattern_add_color_stop_rgba(pattern, places[i], c.r / 255, c.g / 255, c.b / 255, own.a);
    }
  }
}

void use_gradient(cairo_t* cairo, const Gradient& gradient, Rect rect) {
  double x = sin(gradient.angle * kPi / 180), y = -cos(gradient.angle * kPi / 180);
  if (gradient.corner) {
    const double diagonal = hypot(rect.width(), rect.height());
    x = copysign(rect.height() / diagonal, x);
    y = copysign(rect.width() / diagonal, y);
  }
  const double half = (fabs(rect.width() * x) + fabs(rect.height() * y)) / 2;
  const Point c = rect.centre();
  cairo_pattern_t* pattern =
      cairo_pattern_create_linear(c.x - x * half, c.y - y * half, c.x + x * half, c.y + y * half);
  add_stops(pattern, gradient.stops, 2 * half);
  cairo_set_source(cairo, pattern);
  cairo_pattern_destroy(pattern);
}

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

void paint_border(const Painter& painter, const Style& style, const Shape& outer,
                  const Edges& widths) {
  bool uniform = true;
  for (const Side side : kSides) {
    uniform = uniform && style.border_style[side] == style.border_style[0] &&
              std::memcmp(&style.border_color[side], style.border_color, sizeof(Color)) == 0;
  }
  const Rect o = outer.rect;
  const Point corners[] = {o.origin(), {o.right, o.top}, {o.right, o.bottom}, {o.left, o.bottom}};
  // Each side owns a wedge, which reaches past the corners' curves along the lines of the joins.
  const float depth = smaller(o.width() / larger(widths.along(kX), 0.01f),
                              o.height() / larger(widths.along(kY), 0.01f));
  for (const Side side : kSides) {
    if (widths[side] <= 0) continue;
    cairo_save(painter.cairo);
    for (int i = 0; i < 4 && !uniform; i++) {
      const int c = (side + (i == 1 || i == 2)) % 4;
      const Point in = {c % 3 ? -widths[kRight] : widths[kLeft],
                        c < 2 ? widths[kTop] : -widths[kBottom]};
      cairo_line_to(painter.cairo, corners[c].x + (i < 2 ? 0 : depth * in.x),
                    corners[c].y + (i < 2 ? 0 : depth * in.y));
    }
    if (!uniform) cairo_clip(painter.cairo);
    paint_ring(painter, outer, widths, widths[side], style.border_style[side],
               style.border_color[side]);
    cairo_restore(painter.cairo);
    if (uniform) return;
  }
}

void paint_box(Painter& painter, const Item& item) {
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
  painter.fill(shape, style.background_color);
  if (style.background_image) {
    use_gradient(painter.cairo, *style.background_image, shape.rect);
    painter.trace(shape);
    cairo_fill(painter.cairo);
  }
  shadows(true);
  paint_border(painter, style, shape, border);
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

void paint_picture(const Painter& painter, const Item& item) {
  const Picture& picture = *item.element->picture;
  const Shape shape =
      shape_of(*item.style, painter.snapped(item.element->rect())).inside(item.element->chrome);
  if (shape.rect.empty()) return;
  painter.trace(shape);
  cairo_translate(painter.cairo, shape.rect.left, shape.rect.top);
  cairo_scale(painter.cairo, shape.rect.width() / picture.size.x,
              shape.rect.height() / picture.size.y);
  cairo_set_source_surface(painter.cairo, picture.surface, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(painter.cairo), CAIRO_EXTEND_PAD);
  cairo_fill(painter.cairo);
}

// enter sets the coordinates of a place, and reports whether cairo can draw in them.
bool enter(Painter& painter, const Place& place) {
  const double* m = place.matrix.m;
  painter.snaps = place.matrix.only_moves();
  painter.nudge = place.matrix.map(Point{});
  cairo_identity_matrix(painter.cairo);
  const double scale = fabs(m[0] * m[4] - m[1] * m[3]);
  if (!place.matrix.affine() || !(scale > 1e-9 && scale < 1e9)) return false;
  const cairo_matrix_t matrix = {m[0], m[3], m[1], m[4], m[2], m[5]};
  cairo_set_matrix(painter.cairo, &matrix);
  return true;
}

void clip_to(Painter& painter, const Place* clip) {
  for (; clip; clip = clip->clip) {
    const Rect r = clip->shape.rect;
    if (enter(painter, *clip)) {
      Shape shape = clip->shape;
      shape.rect = painter.snapped(r);
      painter.trace(shape);
    } else {
      for (const Point corner :
           {r.origin(), {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}}) {
        cairo_line_to(painter.cairo, clip->matrix.map(corner).x, clip->matrix.map(corner).y);
      }
    }
    cairo_clip(painter.cairo);
  }
}

void clip_to(cairo_t* cairo, Rect rect) {
  cairo_rectangle(cairo, rect.left, rect.top, larger(0, rect.width()), larger(0, rect.height()));
  cairo_clip(cairo);
}

void paint_items(cairo_t* cairo, const Vec<Item>& items, Rect area) {
  Painter painter = {cairo, {}, false};
  for (const Item& item : items) {
    if (item.kind == Item::kEndOpacity) {
      cairo_pop_group_to_source(cairo);
      cairo_paint_with_alpha(cairo, item.style->opacity);
      cairo_restore(cairo);
    } else if (item.kind == Item::kBeginOpacity) {
      cairo_save(cairo);
      clip_to(cairo, item.bounds.meet(area));
      cairo_push_group(cairo);
    } else if (!item.bounds.meet(area).empty()) {
      cairo_save(cairo);
      clip_to(cairo, item.bounds);
      clip_to(painter, item.place->clip);
      if (enter(painter, *item.place)) {
        painter.paint(item);
      } else if (!item.place->matrix.affine()) {
        features.paint_in_perspective(painter, item);
      }
      cairo_restore(cairo);
    }
  }
}

// damage bounds the items by which two lists differ.
Rect damage(const Vec<Item>& before, const Vec<Item>& after) {
  int first = 0, a = before.size(), b = after.size();
  while (first < a && first < b && before[first].hash == after[first].hash) first++;
  while (a > first && b > first && before[a - 1].hash == after[b - 1].hash) a--, b--;
  Rect area = Rect::nothing();
  for (int i = first; i < a || i < b; i++) {
    if (a == b && before[i].hash == after[i].hash) continue;
    if (i < a && !before[i].bounds.empty()) area = area.join(before[i].bounds);
    if (i < b && !after[i].bounds.empty()) area = area.join(after[i].bounds);
  }
  return area;
}

}  // namespace

Rect Painter::snapped(Rect rect) const {
  if (!snaps) return rect;
  const Rect r = rect.moved(nudge);
  return Rect{roundf(r.left), roundf(r.top), roundf(r.right), roundf(r.bottom)}.moved(Point{} -
                                                                                      nudge);
}

void Painter::use(Color c) const {
  cairo_set_source_rgba(cairo, c.r / 255, c.g / 255, c.b / 255, c.a);
}

void Painter::trace(const Shape& shape) const {
  // cairo's coordinates end at about eight million, and a long list can be longer than that.
  constexpr float kFar = 30000;
  const Rect r = snaps ? shape.rect.meet(Rect{}.grown(kFar).moved(Point{} - nudge)) : shape.rect;
  if (r.empty()) return;
  const Point corners[] = {r.origin(), {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}};
  cairo_new_sub_path(cairo);
  for (int i = 0; i < 4; i++) {
    const Point c = corners[i], radius = shape.radii[i];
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

void Painter::paint(const Item& item) {
  const Style& style = *item.style;
  cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
  if (item.kind == Item::kBox) {
    paint_box(*this, item);
  } else if (item.kind == Item::kGlyphs) {
    paint_glyphs(*this, item);
  } else if (item.kind == Item::kContent) {
    item.element->field ? features.paint_field(*this, item) : paint_picture(*this, item);
  } else if (item.kind == Item::kOutline) {
    const float w = style.outline_width;
    const Shape outer = shape_of(style, snapped(item.rect)).grown(w + style.outline_offset);
    paint_ring(*this, outer, {{w, w, w, w}}, w, style.outline_style, style.outline_color);
  } else {
    const Style& look = *item.element->style;
    const Rect thumb = item.fragment.rect.grown(-1);
    const float r = smaller(look.scrollbar_radius.px, smaller(thumb.width(), thumb.height()) / 2);
    fill({item.rect, {}}, look.scrollbar_track_color);
    fill({thumb, {{r, r}, {r, r}, {r, r}, {r, r}}}, look.scrollbar_thumb_color);
  }
}

Rect Canvas::repaint() {
  const Rect whole = Rect::at({}, document.size);
  const Vec<Item>& items = display_list();
  Rect area = damage(painted, items);
  const Style* root = document.html->style;
  if (!surface || width != whole.width() || height != whole.height()) {
    cairo_surface_destroy(surface);
    surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width = whole.width(),
                                         height = whole.height());
    if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS) out_of_memory();
    pixels = cairo_image_surface_get_data(surface);
    stride = cairo_image_surface_get_stride(surface);
    area = whole;
  }
  if (root != backdrop) area = whole;
  backdrop = root;
  painted = items;
  if (area.empty()) return {};
  cairo_t* cairo = cairo_create(surface);
  clip_to(cairo, area);
  const Painter painter = {cairo, {}, false};
  painter.fill({whole, {}}, {255, 255, 255, 1});
  painter.fill({whole, {}}, root->background_color);
  paint_items(cairo, items, area);
  cairo_destroy(cairo);
  cairo_surface_flush(surface);
  return area;
}

bool Canvas::save(const char* path) const {
  return cairo_surface_write_to_png(surface, path) == CAIRO_STATUS_SUCCESS;
}

}  // namespace morph::ui
