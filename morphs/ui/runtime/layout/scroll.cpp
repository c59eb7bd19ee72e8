#include "layout/scroll.h"

#include "tree/document.h"

namespace morph::ui {
namespace {

bool runs_backwards(const Style& style, Axis axis) {
  if (!style.is_flex()) return false;
  return axis == style.main_axis() ? style.is_reversed() : style.flex_wrap == kWrapReverse;
}

}  // namespace

Rect scroll_range(const Box& box) {
  if (!box.scrolls()) return {};
  const Rect port = box.rect().inside(box.style->border);
  Point least, most;
  for (const Axis axis : kAxes) {
    if (runs_backwards(*box.style, axis)) {
      least[axis] = smaller(0, roundf(box.extent.origin()[axis] - port.origin()[axis]));
    } else {
      most[axis] = larger(0, roundf(box.extent.end()[axis] - port.end()[axis]));
    }
  }
  return {least.x, least.y, most.x, most.y};
}

bool scroll_to(Box& box, Point position) {
  const Rect range = scroll_range(box);
  const Point before = box.scroll;
  for (const Axis axis : kAxes) {
    box.scroll[axis] = clamp(roundf(position[axis]), range.origin()[axis], range.end()[axis]);
  }
  if (box.scroll == before) return false;
  return document.changed = true;
}

Scrollbar scrollbar_of(const Box& box, Axis axis) {
  constexpr float kWidth = 8, kThinWidth = 5, kShortestThumb = 24;
  const Keyword overflow = box.style->overflow[axis];
  if (overflow != kAuto && overflow != kScroll) return {};
  const Rect range = scroll_range(box);
  const float travel = range.size()[axis];
  if (travel == 0) return {};
  const Length& wanted = (box.up ? box.style : document.html->style)->scrollbar_width;
  const float width = wanted.keyword == kAuto   ? kWidth
                      : wanted.keyword == kThin ? kThinWidth
                                                : wanted.px;
  Rect track = box.rect().inside(box.style->border);
  (axis == kY ? track.left : track.top) = track.end()[other(axis)] - width;
  Point size = track.size(), at = track.origin();
  const float length = size[axis];
  size[axis] = smaller(length, larger(kShortestThumb, length * length / (length + travel)));
  at[axis] += (length - size[axis]) * (box.scroll - range.origin())[axis] / travel;
  return {track, Rect::at(at, size)};
}

void lend_overflow() {
  Element &html = *document.html, &body = *document.body;
  const bool from_body = !html.style->clips();
  if (body.lends_overflow != from_body) invalidate_layout(body, false);
  html.lends_overflow = true;
  body.lends_overflow = from_body;
  for (const Axis axis : kAxes) {
    const Keyword lent = (from_body ? body : html).style->overflow[axis];
    document.window_style->overflow[axis] = lent == kVisible ? kAuto
                                            : lent == kClip  ? kHidden
                                                             : lent;
  }
}

}  // namespace morph::ui
