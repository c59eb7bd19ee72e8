#include "paint/shape.h"

#include "optional.h"

namespace morph::ui {

Shape shape_of(const Style& style, Rect rect) {
  Shape shape = {rect, {}};
  if (features.round_corners) features.round_corners(shape, style);
  return shape;
}

void round_corners(Shape& shape, const Style& style) {
  const Point size = shape.rect.size();
  Point* r = shape.radii;
  for (int i = 0; i < 4; i++) {
    for (const Axis axis : kAxes) r[i][axis] = larger(0, style.radius[i].axis[axis].of(size[axis]));
  }
  // Radii that would overlap all shrink by one factor.
  const float across = larger(r[0].x + r[1].x, r[2].x + r[3].x);
  const float down = larger(r[0].y + r[3].y, r[1].y + r[2].y);
  const float factor =
      smaller(across > size.x ? size.x / across : 1, down > size.y ? size.y / down : 1);
  for (Point& radius : shape.radii) radius = {radius.x * factor, radius.y * factor};
}

Shape Shape::inside(const Edges& edges) const {
  Shape inner = {rect.inside(edges), {}};
  for (int i = 0; i < 4; i++) {
    inner.radii[i] = {larger(0, radii[i].x - edges[i % 3 ? kRight : kLeft]),
                      larger(0, radii[i].y - edges[i < 2 ? kTop : kBottom])};
  }
  return inner;
}

Shape Shape::grown(float by) const {
  Shape outer = inside({{-by, -by, -by, -by}});
  for (int i = 0; i < 4; i++) {
    if (radii[i].x == 0) outer.radii[i] = {};
  }
  return outer;
}

bool Shape::contains(Point p) const {
  for (int i = 0; i < 4; i++) {
    if (radii[i].x <= 0 || radii[i].y <= 0) continue;
    const float x = 1 - (i % 3 ? rect.right - p.x : p.x - rect.left) / radii[i].x;
    const float y = 1 - (i < 2 ? p.y - rect.top : rect.bottom - p.y) / radii[i].y;
    if (x > 0 && y > 0 && x * x + y * y > 1) return false;
  }
  return rect.contains(p);
}

}  // namespace morph::ui
