// The outlines of boxes.
#pragma once

#include "style/style.h"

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
// round_corners gives a shape the radii of a style.
void round_corners(Shape& shape, const Style& style);

}  // namespace morph::ui
