#include "layout/stack.h"

#include <initializer_list>

#include "layout/layout.h"

namespace morph::ui {
namespace {

// contains_margins reports whether a box keeps its children's margins from collapsing with its own.
bool contains_margins(Box& box) {
  const Style& style = *box.style;
  return style.display != kBlock || style.align_content != kNormal || style.out_of_flow() ||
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

}  // namespace

Stack::Stack(Box& box, const Space& space)
    : block(inner_block(box, space)),
      box_(box),
      space_(space),
      contains_margins_(contains_margins(box)),
      at_top_(!contains_margins_ && box.chrome[kTop] == 0) {}

void Stack::advance(float bottom) {
  if (at_top_) box_.top_strut = pending_;
  at_top_ = false;
  pending_ = {};
  y_ = bottom - box_.chrome[kTop];
}

void Stack::add_line(float height, float baseline) {
  box_.first_baseline = known_or(box_.first_baseline, baseline);
  box_.last_baseline = baseline;
  advance(next() + height);
}

float Stack::add_block(Box& child) {
  box_.needs_height = true;
  lay_out_child(child, block);
  pending_ = pending_.with(child.margin[kTop]).with(child.top_strut);
  const float top = next();
  place(child, box_, {box_.chrome[kLeft] + child.margin[kLeft], top}, block);
  if (!child.collapses_through) advance(top + child.size.y);
  take_baselines(box_, child, top);
  pending_ = pending_.with(child.margin[kBottom]).with(child.bottom_strut);
  return top;
}

void Stack::add_out_of_flow(Box& child) {
  const float share = child.style->inline_at_heart ? box_.style->align_share() : 0;
  child.static_in = &box_;
  child.static_at = {box_.chrome[kLeft] + snap(block.x * share), next()};
  child.static_share = {0, child.style->inline_at_heart ? 0 : self_share(*child.style)};
}

float Stack::finish() {
  if (at_top_) {
    box_.top_strut = pending_;
    box_.collapses_through = true;
    return 0;
  }
  if (contains_margins_ || box_.chrome[kBottom] != 0 || known(space_.height)) {
    return larger(0, y_ + pending_.sum());
  }
  const float natural = larger(0, y_) + box_.chrome[kTop];
  if (space_.height_for(natural) == natural) box_.bottom_strut = pending_;
  return larger(0, y_);
}

float lay_out_blocks(Box& box, const Space& space) {
  Stack stack(box, space);
  for (Node* node : box.flow) {
    Box& child = *static_cast<Box*>(node);
    child.style->out_of_flow() ? stack.add_out_of_flow(child) : void(stack.add_block(child));
  }
  return stack.finish();
}

}  // namespace morph::ui
