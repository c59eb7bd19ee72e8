// The layout of one box, and block flow with its collapsing margins.
#include <initializer_list>

#include "layout/layout.h"
#include "optional.h"
#include "text/font.h"

namespace morph::ui {
namespace {

// contains_margins reports whether a box keeps its children's margins from collapsing with its own.
bool contains_margins(Box& box) {
  const Style& style = *box.style;
  return (style.display != kBlock && style.display != kInline) || style.out_of_flow() ||
         box.scrolls() || widget_of(box) != Element::kPlain || !box.up || !box.up->up ||
         box.up->style->is_flex();
}

// lay_out_child lays out a block-level child, and leaves its left edge in its margin.
void lay_out_child(Box& child, Point block) {
  if (std::memcmp(&child.placed_in, &block, sizeof block) == 0) return;
  const Style& style = *child.style;
  Edges& margin = child.margin = margins_of(style, block.x);
  const float room = block.x - margin.along(kX);
  const float width = width_in(child, block, room, widget_of(child) == Element::kPlain);
  Space space = space_in(child, width, block);
  if (!child.element()) space.outer_height = block.y;
  lay_out(child, space);
  const int autos = style.margin[kLeft].is_auto() + style.margin[kRight].is_auto();
  for (const Side side : {kLeft, kRight}) {
    if (style.margin[side].is_auto()) margin[side] = snap(larger(0, room - width) / autos);
  }
  child.placed_in = block;
}

void take_baselines(Box& box, Box& child, float top) {
  if (!known(box.first_baseline)) box.first_baseline = top + child.first_baseline;
  if (child.scrolls() && !child.style->is_flex() && widget_of(child) == Element::kPlain) {
    box.last_baseline = top + child.size.y + child.margin[kBottom];
  } else if (known(child.last_baseline)) {
    box.last_baseline = top + child.last_baseline;
  }
}

void shift_contents(Box& in, float by) {
  for (Fragment& fragment : in.fragments) fragment.rect = fragment.rect.moved({0, by});
  for (Node* node : in.flow) {
    Box* child = node->box();
    if (!child) continue;
    (child->style->out_of_flow() ? child->static_at : child->origin).y += by;
    if (child->is_inline) shift_contents(*child, by);
  }
}

float lay_out_content(Box& box, const Space& space) {
  if (widget_of(box) == Element::kImage) {
    return snap(known_or(inner_block(box, space).x / ratio_of(box), 0));
  }
  if (widget_of(box) == Element::kField) {
    const Metrics metrics = metrics_of(*box.style);
    // An input's line is never shorter than its font.
    const bool tight = metrics.above + metrics.below < metrics.ascent + metrics.descent;
    box.first_baseline = box.last_baseline =
        box.chrome[kTop] + (tight ? metrics.ascent : metrics.above);
    return tight ? metrics.ascent + metrics.descent : metrics.above + metrics.below;
  }
  if (box.style->is_flex()) return features.lay_out_flex(box, space);
  if (!box.has_lines) return lay_out_blocks(box, space);
  const float height = features.lay_out_lines(box, space);
  box.collapses_through = !known(box.first_baseline);
  return height;
}

}  // namespace

float lay_out_blocks(Box& box, const Space& space) {
  const Point block = inner_block(box, space), inside = box.chrome.origin();
  const bool contains = contains_margins(box);
  bool at_top = !contains && inside.y == 0;  // margins still collapse with the box's own
  float y = 0;
  Strut pending;
  for (Node* node : box.flow) {
    Box& child = *static_cast<Box*>(node);
    if (child.style->out_of_flow()) {
      child.static_in = &box;
      child.static_at = inside + Point{0, at_top ? 0 : y + pending.sum()};
      child.static_share = {};
      continue;
    }
    lay_out_child(child, block);
    pending = pending.with(child.margin[kTop]).with(child.top_strut);
    const float top = at_top ? 0 : y + pending.sum();
    place(child, box, inside + Point{child.margin[kLeft], top}, block);
    if (!child.collapses_through) {
      if (at_top) box.top_strut = pending;
      at_top = false;
      pending = {};
      y = top + child.size.y;
    }
    take_baselines(box, child, inside.y + top);
    pending = pending.with(child.margin[kBottom]).with(child.bottom_strut);
  }
  box.needs_height = true;
  if (at_top) {
    box.top_strut = pending;
    box.collapses_through = true;
    return 0;
  }
  if (contains || box.chrome[kBottom] != 0 || known(space.height))
    return larger(0, y + pending.sum());
  if (space.height_for(y + inside.y) == larger(y, 0) + inside.y) box.bottom_strut = pending;
  return larger(0, y);
}

void lay_out(Box& box, const Space& space) {
  if (box.laid_in == space) return;
  const Space before = box.laid_in;
  box.laid_in = space;
  box.placed_in = {kUnknown, kUnknown};
  // A flex item is often stretched to just the height that it had.
  if (!box.needs_height && before.width == space.width && space.height == box.size.y &&
      before.padding_base == space.padding_base && !known(before.height) &&
      before.max_height == kInfinity) {
    return;
  }
  box.unsettled = true;
  box.chrome = chrome_of(*box.style, space.padding_base);
  box.top_strut = box.bottom_strut = {};
  box.collapses_through = box.needs_height = false;
  box.first_baseline = box.last_baseline = kUnknown;
  box.fragments = {};
  box.content_height = lay_out_content(box, space);
  const float natural = box.content_height + box.chrome.along(kY);
  box.size = {space.width, space.height_for(natural)};
  box.collapses_through = box.collapses_through && box.size.y == 0 && !contains_margins(box);

  const Element::Widget widget = widget_of(box);
  if (widget == Element::kField || (widget == Element::kButton && !box.style->is_flex())) {
    const float spare = box.size.y - natural;
    const float by = snap((widget == Element::kField ? spare : larger(spare, 0)) / 2);
    shift_contents(box, by);
    box.first_baseline += by;
    box.last_baseline += by;
  }
}

float measure(Box& box, const Space& space) {
  if (box.measured_in == space) return box.measured_height;
  lay_out(box, space);
  box.measured_in = space;
  return box.measured_height = box.size.y;
}

}  // namespace morph::ui
