// The pass after layout. It lays out positioned boxes, whose containers now have their sizes, and
// finds how far each box paints and scrolls.
#include "layout/layout.h"
#include "optional.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

// Frames are the containing blocks of the absolute and the fixed boxes at some place.
struct Frames {
  Box *absolute, *fixed;
};

Rect own_ink(const Box& box) {
  const Style& style = *box.style;
  Rect ink = box.rect().grown(
      style.outline_width > 0 ? larger(0, style.outline_width + style.outline_offset) : 0);
  for (const Shadow& shadow : style.box_shadow) {
    ink =
        ink.join(box.rect().moved({shadow.x, shadow.y}).grown(1.5f * shadow.blur + shadow.spread));
  }
  return ink;
}

// contribute adds a settled box to what its container paints and scrolls.
void contribute(const Box& box) {
  if (!box.container) return;
  Box& container = *box.container;
  Rect ink = box.ink.moved(box.origin);
  Point reach = box.origin + box.reach;
  if (is_transformed(box)) {
    const Matrix matrix = transform_of(box);
    const Rect reached = matrix.map(Rect::at({}, box.reach));
    ink = matrix.map(box.ink);
    reach = {reached.right, reached.bottom};
  }
  container.ink = container.ink.join(ink);
  if (box.size.x > 0 || box.size.y > 0 || !box.flow.empty()) {
    container.extent = {larger(container.extent.x, reach.x), larger(container.extent.y, reach.y)};
  }
  if (!container.style->scrolls() || box.style->out_of_flow()) return;
  // A scroller keeps its padding after the margins of what flows in it.
  for (const Axis axis : kAxes) {
    const Side end = end_of(axis);
    const float margin =
        axis == kY ? box.bottom_strut.with(box.margin[end]).sum() : box.margin[end];
    const float padding = container.chrome[end] - container.style->border[end];
    container.extent[axis] =
        larger(container.extent[axis], box.origin[axis] + box.size[axis] + margin + padding);
  }
}

void start_settling(Box& box) {
  box.ink = box.rect();
  box.extent = {};
  for (const Fragment& fragment : box.fragments) {
    box.ink = box.ink.join(fragment.rect.grown(fragment.element->style->text.font_size / 2));
    box.extent.x = larger(box.extent.x, fragment.rect.right);
  }
  if (!box.fragments.empty()) box.extent.y = box.chrome[kTop] + box.content_height;
  if (box.style->scrolls() && !box.fragments.empty()) {
    for (const Axis axis : kAxes)
      box.extent[axis] += box.chrome[end_of(axis)] - box.style->border[end_of(axis)];
  }
}

void finish_settling(Box& box) {
  const bool clips = box.style->clips() && !box.is_inline;
  const bool wholly = box.style->overflow[kX] != kVisible && box.style->overflow[kY] != kVisible;
  box.ink = clips && wholly ? own_ink(box) : box.ink.join(own_ink(box));
  box.reach =
      clips ? box.size : Point{larger(box.size.x, box.extent.x), larger(box.size.y, box.extent.y)};
  scroll_to(box, box.scroll);
}

void settle(Box& box, Frames frames) {
  const Style& style = *box.style;
  box.unsettled = box.escapes = false;
  if (is_transformed(box)) frames.fixed = &box;
  if (is_transformed(box) || style.position != kStatic) frames.absolute = &box;
  start_settling(box);
  for (Node* node : box.flow) {
    Box* child = node->box();
    if (!child) continue;
    if (child->style->out_of_flow() && !child->is_inline) {
      child->container = child->style->position == kFixed ? frames.fixed : frames.absolute;
      features.lay_out_positioned(*child);
      for (Box* at = &box; at != child->container; at = at->up) at->escapes = true;
    }
    if (child->unsettled || child->escapes || child->is_inline) settle(*child, frames);
    contribute(*child);
  }
  finish_settling(box);
}

}  // namespace

void update_layout() {
  Box& viewport = *document.viewport;
  if (!viewport.dirty) return;
  update_flow(viewport);
  lay_out(viewport, {document.size.x, document.size.y});
  settle(viewport, {&viewport, nullptr});
}

bool is_transformed(const Box& box) { return !box.style->transform.empty() && !box.is_inline; }

Matrix transform_of(const Box& box) {
  const Matrix moved = Matrix().moved(box.origin);
  return is_transformed(box) ? moved * features.flat_transform(*box.style, box.size) : moved;
}

Matrix to_window(const Box& box) {
  if (!box.container) return transform_of(box);
  return to_window(*box.container).moved(Point{} - box.container->scroll) * transform_of(box);
}

Point scroll_range(const Box& box) {
  Point range;
  for (const Axis axis : kAxes) {
    const float visible_end = box.size[axis] - box.style->border[end_of(axis)];
    if (box.style->scrolls() && !box.is_inline)
      range[axis] = larger(0, roundf(box.extent[axis] - visible_end));
  }
  return range;
}

bool scroll_to(Box& box, Point position) {
  const Point range = scroll_range(box), before = box.scroll;
  for (const Axis axis : kAxes) box.scroll[axis] = clamp(roundf(position[axis]), 0, range[axis]);
  if (box.scroll == before) return false;
  return document.changed = true;
}

}  // namespace morph::ui
