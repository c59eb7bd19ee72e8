// Coloured, textured triangles in pixels, with y up. Those that share a texture are one draw.
#pragma once

#include <vector>

#include "../window.h"
#include "plane.h"

namespace morph::graphics {

// Rectangle is two opposite corners.
struct Rectangle {
  Point from, to;
};

class Batch {
 public:
  explicit Batch(Size window);

  // paint sets the texture and the colour of the triangles that follow.
  void paint(GLuint texture, const Color& color);
  void triangle(Point a, Point b, Point c);
  // quad adds a rectangle under a map, with a rectangle of the texture on it.
  void quad(const Affine& map, const Rectangle& area, const Rectangle& uv);
  void flush();

 private:
  struct Corner {
    Vector2 position, uv;
    Color color;
  };

  void add(Point position, Point uv = {});

  Size window_;
  GLuint texture_ = 0;
  Color color_{};
  std::vector<Corner> corners_;
};

}  // namespace morph::graphics
