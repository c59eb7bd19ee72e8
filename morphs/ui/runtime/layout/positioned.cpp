// Absolute and fixed positioning.
#include "layout/layout.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

// unscrolled gives a box's place in the document, with no regard to scrolling or transforms.
Point unscrolled(const Box* box) {
  Point at;
  for (; box; box = box->container) at = at + box->origin;
  return at;
}

// An inline element holds what is positioned in it from its first fragment to its last.
Rect frame_rect(const Box& frame) {
  if (!frame.is_inline) return frame.rect();
  Rect rect;
  for (const Fragment& part : frame.container->fragments) {
    if (part.element != &frame || part.word || (!part.opens && part.rect.height() == 0)) continue;
    if (part.opens) rect = part.rect;
    rect = {rect.left, rect.top, larger(rect.left, part.rect.right), part.rect.bottom};
  }
  return rect.moved(Point{} - frame.origin);
}

// Span is the room that a box has on one axis of its containing block.
struct Span {
  float start, end;
  float share;  // the part of the spare room that goes before the box
  bool pinned;  // both insets are given

  float length() const { return end - start; }
};

Span span_of(const Box& box, Axis axis, float size, float static_at) {
  const float start = box.style->inset[start_of(axis)].of(size);
  const float end = size - box.style->inset[end_of(axis)].of(size);
  // With both insets given, align-self places a box between them in place of stretching it.
  const float aligned = axis == kY && known(end) ? self_share(*box.style) : 0;
  if (known(start)) return {start, larger(start, known_or(end, size)), aligned, known(end)};
  if (known(end)) return {smaller(0, end), end, 1, false};
  const float share = box.static_share[axis], half = smaller(static_at, size - static_at);
  if (share == 0.5f) return {static_at - half, static_at + half, share, false};
  return share == 0 ? Span{static_at, size, 0, false} : Span{0, static_at, 1, false};
}

bool is_stretched(const Style& style) {
  return style.align_self == kAuto || style.align_self == kNormal || style.align_self == kStretch;
}

float position_in(Box& box, Axis axis, const Span& span, float size) {
  const Side start = start_of(axis), end = end_of(axis);
  const float spare = span.length() - box.size[axis] - box.margin.along(axis);
  const bool auto_start = box.style->margin[start].is_auto(),
             auto_end = box.style->margin[end].is_auto();
  if (span.pinned && (auto_start || auto_end)) {
    const float before = !auto_start               ? 0
                         : !auto_end               ? spare
                         : axis == kX && spare < 0 ? 0
                                                   : snap(spare / 2);
    box.margin[start] += before;
    box.margin[end] += spare - before;
    return span.start + box.margin[start];
  }
  const float at = span.start + snap(spare * span.share);
  if (!span.pinned || axis == kX || is_stretched(*box.style)) return at + box.margin[start];
  // What is aligned between insets that are too close stays in its containing block, if it can.
  const float last = larger(size, span.end) - box.size[axis] - box.margin.along(axis);
  return clamp(at, smaller(0, span.start), last) + box.margin[start];
}

}  // namespace

void lay_out_positioned(Box& box) {
  const Box& frame = box.container ? *box.container : *document.viewport;
  Rect area = frame_rect(frame).inside(frame.style->border);
  area.right = larger(area.left, area.right);
  const Point block = area.size();
  const Point static_at =
      unscrolled(box.static_in) + box.static_at - unscrolled(&frame) - area.origin();
  const Span across = span_of(box, kX, block.x, static_at.x),
             down = span_of(box, kY, block.y, static_at.y);
  box.margin = margins_of(*box.style, block.x);
  const bool stretches = widget_of(box) != Element::kImage;
  const bool fills =
      down.pinned && stretches && box.style->size[kY].is_auto() && is_stretched(*box.style);
  box.stretched_to = fills ? down.length() - box.margin.along(kY) : kUnknown;
  const float width =
      width_in(box, block, across.length() - box.margin.along(kX), across.pinned && stretches);
  Space space = space_in(box, width, block);
  if (fills) space.height = space.height_for(box.stretched_to);
  lay_out(box, space);
  box.origin = area.origin() +
               Point{position_in(box, kX, across, block.x), position_in(box, kY, down, block.y)};
}

}  // namespace morph::ui
