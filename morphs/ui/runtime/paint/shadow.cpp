// Box shadows. Three box blurs in each direction come close to the Gaussian that CSS asks for.
#include <cairo.h>

#include "paint/painter.h"

namespace morph::ui {
namespace {

// blur_line blurs `count` bytes that lie `step` apart. Beyond the ends they are taken to repeat.
void blur_line(uint8_t* line, int count, int step, int radius, uint8_t* scratch) {
  const int scale = (1 << 22) / (2 * radius + 1) + 1;
  for (int pass = 0; pass < 3; pass++) {
    for (int i = 0; i < count; i++) scratch[i] = line[i * step];
    const auto at = [&](int i) { return scratch[i < 0 ? 0 : i < count ? i : count - 1]; };
    int sum = 0;
    for (int i = -radius; i <= radius; i++) sum += at(i);
    for (int i = 0; i < count; i++) {
      line[i * step] = static_cast<uint8_t>(sum * scale >> 22);
      sum += at(i + radius + 1) - at(i - radius);
    }
  }
}

// blur treats equal neighbouring rows, and then columns, once: most of a shadow is straight.
void blur(cairo_surface_t* mask, int radius) {
  cairo_surface_flush(mask);
  uint8_t* pixels = cairo_image_surface_get_data(mask);
  const int width = cairo_image_surface_get_width(mask),
            height = cairo_image_surface_get_height(mask);
  const int stride = cairo_image_surface_get_stride(mask);
  auto* scratch = static_cast<uint8_t*>(allocate_bytes(2 * (width + height)));
  uint8_t* previous = scratch + width + height;
  const auto blur_lines = [&](int lines, int apart, int count, int step) {
    for (int n = 0; n < lines; n++) {
      uint8_t* line = pixels + n * apart;
      bool same = n > 0;
      for (int i = 0; i < count; i++) {
        same = same && previous[i] == line[i * step];
        previous[i] = line[i * step];
      }
      if (!same) blur_line(line, count, step, radius, scratch);
      for (int i = 0; same && i < count; i++) line[i * step] = line[i * step - apart];
    }
  };
  blur_lines(height, stride, width, 1);
  blur_lines(width, 1, height, stride);
  cairo_surface_mark_dirty(mask);
}

}  // namespace

void paint_shadow(const Painter& painter, const Item& item, const Shadow& shadow) {
  cairo_t* cairo = painter.cairo;
  const float softness = smaller(shadow.blur, 300);
  const int radius = static_cast<int>(roundf((sqrtf(softness * softness + 1) - 1) / 2));
  Shape box = shape_of(*item.style, painter.snapped(item.rect));
  if (shadow.inset) box = box.inside(item.style->border);
  Shape caster = box.grown(shadow.inset ? -shadow.spread : shadow.spread);
  caster.rect = caster.rect.moved({shadow.x, shadow.y});

  double left, top, right, bottom;
  cairo_clip_extents(cairo, &left, &top, &right, &bottom);
  const Rect in_sight =
      Rect::at({float(left), float(top)}, {float(right - left), float(bottom - top)});
  const Rect area = (shadow.inset ? box.rect : caster.rect)
                        .meet(in_sight.grown(3 * radius))
                        .grown(3 * radius + 1)
                        .whole_pixels();
  if (area.empty() || area.width() * area.height() > 1 << 26) return;

  // An outer shadow shows only outside the box, and an inner one only inside.
  cairo_save(cairo);
  painter.trace(box);
  if (!shadow.inset) painter.trace({area.join(box.rect), {}});
  cairo_clip(cairo);
  cairo_surface_t* mask = cairo_image_surface_create(CAIRO_FORMAT_A8, area.width(), area.height());
  const Painter masker = {cairo_create(mask), painter.nudge, painter.snaps};
  cairo_translate(masker.cairo, -area.left, -area.top);
  cairo_set_fill_rule(masker.cairo, CAIRO_FILL_RULE_EVEN_ODD);
  if (shadow.inset) masker.trace({area.join(caster.rect), {}});
  masker.trace(caster);
  cairo_fill(masker.cairo);
  cairo_destroy(masker.cairo);
  if (radius > 0 && cairo_surface_status(mask) == CAIRO_STATUS_SUCCESS) blur(mask, radius);
  painter.use(shadow.color);
  cairo_mask_surface(cairo, mask, area.left, area.top);
  cairo_surface_destroy(mask);
  cairo_restore(cairo);
}

}  // namespace morph::ui
