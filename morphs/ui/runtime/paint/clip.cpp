#include "paint/clip.h"

#include <cairo.h>

namespace morph::ui {

Place clip_content(const Box& box, const Place& own) {
  Place* clipper = make<Place>(own);
  clipper->shape = shape_of(*box.style, box.rect()).inside(box.style->border);
  Rect& rect = clipper->shape.rect;
  if (box.style->overflow[kX] == kVisible) rect.left = box.ink.left, rect.right = box.ink.right;
  if (box.style->overflow[kY] == kVisible) rect.top = box.ink.top, rect.bottom = box.ink.bottom;
  clipper->hash = mix_bytes(own.hash, clipper->shape);
  return {own.matrix, clipper, own.visible.meet(own.matrix.map(rect).whole_pixels()), 0, {}};
}

void apply_clips(Painter& painter, const Place& place) {
  for (const Place* clip = place.clip; clip; clip = clip->clip) {
    Shape shape = clip->shape;
    if (painter.enter(*clip)) {
      shape.rect = painter.snapped(shape.rect);
      painter.trace(shape);
    } else {
      for (int i = 0; i < 4; i++) {
        const Point corner = clip->matrix.map(shape.rect.corner(i));
        cairo_line_to(painter.cairo, corner.x, corner.y);
      }
    }
    cairo_clip(painter.cairo);
  }
}

bool is_unclipped(const Place& place, Point point) {
  for (const Place* clip = place.clip; clip; clip = clip->clip) {
    if (!clip->shape.contains(clip->matrix.inverse().map(point))) return false;
  }
  return true;
}

}  // namespace morph::ui
