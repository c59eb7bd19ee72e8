// Block flow.
#pragma once

#include "tree/node.h"

namespace morph::ui {

// Stack piles up the blocks and lines of one box, and collapses the margins between them.
// Positions are in the box's border box.
class Stack {
 public:
  Stack(Box& box, const Space& space);

  // next is the top of the next line.
  float next() const { return box_.chrome[kTop] + (at_top_ ? 0 : y_ + pending_.sum()); }
  void add_line(float height, float baseline);
  // add_block returns the child's top, before any relative offset.
  float add_block(Box& child);
  void add_out_of_flow(Box& child);
  // finish returns the height of the content.
  float finish();

  const Point block;  // the containing block of what is in the box

 private:
  void advance(float bottom);

  Box& box_;
  const Space& space_;
  const bool contains_margins_;
  bool at_top_;    // margins still collapse with the box's own
  float y_ = 0;    // the bottom of the last thing that has a height, in the content box
  Strut pending_;  // the margins since
};

}  // namespace morph::ui
