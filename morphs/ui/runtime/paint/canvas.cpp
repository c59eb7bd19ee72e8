#include "paint/canvas.h"

#include <cairo.h>

#include "optional.h"
#include "paint/painter.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

void paint_item(Painter painter, const Item& item) {
  cairo_save(painter.cairo);
  painter.clip(item.bounds);
  if (item.place->clip) features.apply_clips(painter, *item.place);
  if (painter.enter(*item.place)) {
    painter.paint(item);
  } else if (!item.place->matrix.affine()) {
    features.paint_in_perspective(painter, item);
  }
  cairo_restore(painter.cairo);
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
  const Painter painter = {cairo_create(surface), {}, false};
  painter.clip(area);
  painter.fill({whole, {}}, {255, 255, 255, 1});
  painter.fill({whole, {}}, root->background_color);
  for (const Item& item : items) {
    if (item.kind == Item::kBeginOpacity || item.kind == Item::kEndOpacity) {
      features.paint_opacity(painter, item, area);
    } else if (!item.bounds.meet(area).empty()) {
      paint_item(painter, item);
    }
  }
  cairo_destroy(painter.cairo);
  cairo_surface_flush(surface);
  return area;
}

bool Canvas::save(const char* path) const {
  return cairo_surface_write_to_png(surface, path) == CAIRO_STATUS_SUCCESS;
}

void paint_opacity(const Painter& painter, const Item& item, Rect area) {
  if (item.kind == Item::kBeginOpacity) {
    cairo_save(painter.cairo);
    painter.clip(item.bounds.meet(area));
    cairo_push_group(painter.cairo);
  } else {
    cairo_pop_group_to_source(painter.cairo);
    cairo_paint_with_alpha(painter.cairo, item.style->opacity);
    cairo_restore(painter.cairo);
  }
}

}  // namespace morph::ui
