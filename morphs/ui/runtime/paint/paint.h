// Painting the display list with cairo, in software.
#pragma once

#include "paint/display.h"

struct _cairo;
struct _cairo_surface;

namespace morph::ui {

// Canvas is the window's pixels, 32 bits each, with blue lowest.
struct Canvas {
  _cairo_surface* surface = nullptr;
  const uint8_t* pixels = nullptr;
  int width = 0, height = 0, stride = 0;
  Vec<Item> painted;
  const Style* backdrop = nullptr;  // html's, whose background covers the window

  // repaint paints what has changed since it was last called, and returns that area.
  Rect repaint();
  // save writes a PNG, and reports whether it could.
  bool save(const char* path) const;
};

// Painter draws in the coordinates of one item.
struct Painter {
  _cairo* cairo;
  Point nudge;  // where those coordinates start in the window, if that is all that they differ by
  bool snaps;   // it is, and so edges can be put on whole pixels

  Rect snapped(Rect rect) const;
  void use(Color color) const;
  void trace(const Shape& shape) const;
  void fill(const Shape& shape, Color color) const;
  // write draws some glyphs of a word, starting at a point on their baseline.
  void write(const Word& word, int first, int end, Point at, const Style& style) const;
  void paint(const Item& item);
};

// paint_shadow paints one shadow of a box.
void paint_shadow(Painter& painter, const Item& item, const Shadow& shadow);
// paint_in_perspective paints an item whose matrix is not affine, which cairo cannot do.
void paint_in_perspective(Painter& painter, const Item& item);
void paint_field(Painter& painter, const Item& item);

}  // namespace morph::ui
