// An item in perspective is painted flat, and each of its pixels in the window is looked up there.
#include <cairo.h>

#include "paint/painter.h"

namespace morph::ui {
namespace {

struct Bitmap {
  cairo_surface_t* const surface;
  const int width, height;

  explicit Bitmap(Rect area)
      : surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width(), area.height())),
        width(cairo_image_surface_get_width(surface)),
        height(cairo_image_surface_get_height(surface)) {}
  ~Bitmap() { cairo_surface_destroy(surface); }

  uint8_t* pixel(int x, int y) const {
    return cairo_image_surface_get_data(surface) + y * cairo_image_surface_get_stride(surface) +
           4 * x;
  }

  // sample mixes the four pixels around a point.
  void sample(Point at, uint8_t* to) const {
    if (!(at.x >= 0 && at.y >= 0 && at.x < width - 1 && at.y < height - 1)) return;
    const int x = static_cast<int>(at.x), y = static_cast<int>(at.y);
    const float right = at.x - x, low = at.y - y;
    const uint8_t *upper = pixel(x, y), *lower = pixel(x, y + 1);
    for (int i = 0; i < 4; i++) {
      const auto across = [&](const uint8_t* row) {
        return row[i] * (1 - right) + row[i + 4] * right;
      };
      to[i] = static_cast<uint8_t>(across(upper) * (1 - low) + across(lower) * low + 0.5f);
    }
  }
};

}  // namespace

void paint_in_perspective(const Painter& painter, const Item& item) {
  const Matrix back = item.place->matrix.inverse();
  float margin =
      item.style->text.font_size + item.style->outline_width + fabsf(item.style->outline_offset);
  for (const Shadow& s : item.style->box_shadow)
    margin = larger(margin, fabsf(s.x) + fabsf(s.y) + 2 * s.blur + s.spread);
  const Rect source = item.rect.grown(margin + 2).meet(Rect{}.grown(4096)).whole_pixels();
  if (source.empty()) return;

  const Bitmap flat(source), warped(item.bounds);
  const Painter flat_painter = {cairo_create(flat.surface), {}, false};
  cairo_translate(flat_painter.cairo, -source.left, -source.top);
  flat_painter.paint(item);
  cairo_destroy(flat_painter.cairo);
  cairo_surface_flush(flat.surface);

  const Point half = {0.5f, 0.5f};
  for (int y = 0; y < warped.height; y++) {
    for (int x = 0; x < warped.width; x++) {
      const Point at = back.map(item.bounds.origin() + Point{x + half.x, y + half.y});
      flat.sample(at - source.origin() - half, warped.pixel(x, y));
    }
  }
  cairo_surface_mark_dirty(warped.surface);
  cairo_set_source_surface(painter.cairo, warped.surface, item.bounds.left, item.bounds.top);
  cairo_paint(painter.cairo);
}

}  // namespace morph::ui
