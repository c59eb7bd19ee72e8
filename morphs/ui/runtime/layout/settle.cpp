// The pass after layout. It lays out positioned boxes, whose containers now have their sizes, and
// finds how far each box paints and scrolls.
#include "layout/layout.h"
#include "layout/scroll.h"
#include "optional.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

// Frames are the containing blocks of the absolute and the fixed boxes at some place.
struct Frames {
  Box *absolute, *fixed;
};

// with_padding adds the padding that a scroller keeps around what flows in it.
Rect with_padding(Rect content, const Box& scroller) {
  Edges outwards;
  for (const Side side : kSides)
    outwards[side] = scroller.style->border[side] - scroller.chrome[side];
  return content.inside(outwards);
}

// contribute adds a settled box to what its container paints and scrolls.
void contribute(const Box& box) {
  if (!box.container) return;
  Box& container = *box.container;
  Rect ink = box.ink.moved(box.origin), reach = box.reach.moved(box.origin);
  if (is_transformed(box)) {
    const Matrix matrix = transform_of(box);
    ink = matrix.map(box.ink);
    reach = matrix.map(box.reach);
  }
  container.ink = container.ink.join(ink);
  if (box.size.x > 0 || box.size.y > 0 || !box.flow.empty())
    container.extent = container.extent.join(reach);
  if (!container.scrolls() || box.style->out_of_flow()) return;
  const Point end = box.origin + box.size +
                    Point{box.margin[kRight], box.bottom_strut.with(box.margin[kBottom]).sum()};
  const Point start = box.origin - box.margin.origin();
  container.extent =
      container.extent.join(with_padding({start.x, start.y, end.x, end.y}, container));
}

void start_settling(Box& box) {
  box.ink = box.rect();
  box.extent = Rect::nothing();
  if (box.fragments.empty()) return;
  Rect lines = Rect::at(box.chrome.origin(), {0, box.content_height});
  for (const Fragment& fragment : box.fragments) {
    box.ink = box.ink.join(fragment.ink());
    lines.right = larger(lines.right, fragment.rect.right);
  }
  box.extent = box.scrolls() ? with_padding(lines, box) : lines;
}

void finish_settling(Box& box) {
  const Style& style = *box.style;
  const Rect own = with_shadows(box.rect(), style).join(with_outline(box.rect(), style));
  const bool wholly = style.overflow[kX] != kVisible && style.overflow[kY] != kVisible;
  box.ink = box.clips() && wholly ? own : box.ink.join(own);
  box.reach = box.clips() ? box.rect() : box.rect().join(box.extent);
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
  lend_overflow();
  update_flow(viewport);
  lay_out(viewport, {document.size.x, document.size.y});
  settle(viewport, {&viewport, nullptr});
}

Rect with_shadows(Rect rect, const Style& style) {
  Rect ink = rect;
  for (const Shadow& shadow : style.box_shadow) {
    ink = ink.join(rect.moved({shadow.x, shadow.y}).grown(1.5f * shadow.blur + shadow.spread));
  }
  return ink;
}

Rect with_outline(Rect rect, const Style& style) {
  return style.outline_width > 0 ? rect.grown(larger(0, style.outline_width + style.outline_offset))
                                 : rect;
}

Rect Fragment::ink() const {
  const Style& style = *element->style;
  return word ? rect.grown(style.text.font_size / 2) : with_shadows(rect, style);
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

}  // namespace morph::ui
