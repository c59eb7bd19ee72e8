// Layout. A parent decides a child's width, and perhaps its height, and the child lays itself out
// in that Space. A box that is not dirty, and gets the space that it had, is not visited.
#pragma once

#include "tree/node.h"

namespace morph::ui {

// update_layout lays out what is dirty.
void update_layout();

// transform_of maps the points of a box to those of its container's content.
Matrix transform_of(const Box& box);
// to_window maps the points of a box to the window's.
Matrix to_window(const Box& box);
bool is_transformed(const Box& box);

// Each bounds a border box together with something that is painted around it.
Rect with_shadows(Rect rect, const Style& style);
Rect with_outline(Rect rect, const Style& style);

// What follows is shared by the kinds of layout. Sizes are of the border box unless it is said
// otherwise. A `block` is the size of a containing block, and may be unknown on either axis.

void lay_out(Box& box, const Space& space);
// measure returns the height that lay_out would give, which it may know without doing that.
float measure(Box& box, const Space& space);
// update_flow rebuilds the flows that are out of date at and below a box.
void update_flow(Box& box);
bool is_block_level(Node& node);

Edges chrome_of(const Style& style, float base);
// margins_of counts auto as 0.
Edges margins_of(const Style& style, float base);
// resolve gives the size that a property asks for, or kUnknown. Keywords count only across.
float resolve(Box& box, const Length& length, Axis axis, Point block, float available = kUnknown);

struct Limits {
  float least, most;
  float apply(float size) const { return clamp(size, least, most); }
};
Limits limits_of(Box& box, Axis axis, Point block, float available = kUnknown);

// content_widths are those of a box's content, border and padding, whatever its own width says.
Widths content_widths(Box& box, Point block);
// outer_widths are what a box adds to those of its parent, with its margins.
Widths outer_widths(Box& box, float block_height);
// width_in gives the width of a box that has some room. An auto width fills it, or fits its
// content.
float width_in(Box& box, Point block, float available, bool fill);
// space_in completes a width with the heights that a box's style asks for.
Space space_in(Box& box, float width, Point block);
// inner_block is the containing block that a box laid out in a space gives its children.
Point inner_block(const Box& box, const Space& space);
// place puts a box in its container, and moves it as relative positioning says.
void place(Box& box, Box& container, Point origin, Point block);
Point relative_offset(const Style& style, Point block);
// self_share is the part of the spare height that align-self puts above a positioned box.
inline float self_share(const Style& style) {
  const Keyword align = style.align_self;
  return align == kCenter ? 0.5f : align == kEnd || align == kSelfEnd || align == kFlexEnd;
}
// ratio_of is an image's width over its height, or kUnknown.
float ratio_of(Box& box);

// Each lays out the flow of a box, and returns the height of the content.
float lay_out_blocks(Box& box, const Space& space);
float lay_out_lines(Box& box, const Space& space);
float lay_out_text(Box& box, const Space& space);  // lines that hold no elements
float lay_out_flex(Box& box, const Space& space);

// Each gives the widths of the content alone.
Widths line_widths(Box& box, Heights heights);
Widths flex_widths(Box& box, Heights heights);

// lay_out_positioned lays out an absolute or fixed box, once its container has its size.
void lay_out_positioned(Box& box);

}  // namespace morph::ui
