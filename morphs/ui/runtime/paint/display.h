// The display list: what is in sight, back to front. Painting goes through it forwards, and hit
// testing backwards. Comparing it with the one before shows which pixels need painting again.
#pragma once

#include "tree/node.h"

namespace morph::ui {

// Shape is a rectangle with rounded corners, clockwise from the top left.
struct Shape {
  Rect rect;
  Point radii[4];

  bool contains(Point p) const;
  Shape inside(const Edges& edges) const;
  // grown moves the edges out. A square corner stays square.
  Shape grown(float by) const;
};

Shape shape_of(const Style& style, Rect rect);

// Place is a coordinate system with all that clips it.
struct Place {
  Matrix matrix;      // to the window
  const Place* clip;  // the innermost place whose `shape` applies, or null
  Rect visible;       // the bounds of all those shapes in the window
  uint64_t hash;
  Shape shape;
};

struct Item {
  enum Kind { kBox, kGlyphs, kContent, kOutline, kScrollbars, kBeginOpacity, kEndOpacity } kind;
  Element* element;
  const Box* box;  // differs from `element` only for the viewport's scrollbars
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

// scrollbar_of gives the track of a scrollbar and its thumb, which are empty if there is none.
struct Scrollbar {
  Rect track, thumb;
};
Scrollbar scrollbar_of(const Box& box, Axis axis);

}  // namespace morph::ui
