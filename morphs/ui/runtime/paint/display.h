// The display list: what is in sight, back to front. Painting goes through it forwards, and hit
// testing backwards. Comparing it with the one before shows which pixels need painting again.
#pragma once

#include "paint/shape.h"
#include "tree/node.h"

namespace morph::ui {

// Place is a coordinate system with all that clips it.
struct Place {
  Matrix matrix;      // to the window
  const Place* clip;  // the innermost place whose `shape` applies, or null
  Rect visible;       // the bounds of all those shapes in the window
  uint64_t hash;
  Shape shape;
};

struct Item {
  enum Kind { kBox, kGlyphs, kContent, kOutline, kScrollbar, kBeginOpacity, kEndOpacity } kind;
  Element* element;
  const Style* style;
  const Place* place;
  Rect rect;
  Fragment fragment;
  Rect bounds;    // in the window
  uint64_t hash;  // of all that its pixels depend on
};

// display_list brings the list up to date, after layout.
const Vec<Item>& display_list();

// element_at returns the element that the pointer would be over, or null outside the window.
Element* element_at(Point point);

// sort_layers puts the layers of a stacking context in the order of z-index.
struct Shown;
void sort_layers(Vec<const Shown*>& layers);

}  // namespace morph::ui
