// Painting the display list with cairo, in software.
#pragma once

#include "paint/display.h"

struct _cairo;

namespace morph::ui {

// Painter draws in the coordinates of one item.
struct Painter {
  _cairo* cairo;
  Point nudge;  // where those coordinates start in the window, if that is all that they differ by
  bool snaps;   // it is, and so edges can be put on whole pixels

  // enter takes the coordinates of a place, and reports whether cairo can draw in them.
  bool enter(const Place& place);
  void clip(Rect rect) const;
  Rect snapped(Rect rect) const;
  void use(Color color) const;
  void trace(const Shape& shape) const;
  void fill(const Shape& shape, Color color) const;
  // write draws some glyphs of a word, starting at a point on their baseline.
  void write(const Word& word, int first, int end, Point at, const Style& style) const;
  void paint(const Item& item) const;
};

// The parts of painting that an app may do without.

void paint_glyphs(const Painter& painter, const Item& item);
void paint_picture(const Painter& painter, const Item& item);
void paint_field(const Painter& painter, const Item& item);
void paint_outline(const Painter& painter, const Item& item);
void paint_border(const Painter& painter, const Style& style, const Shape& outer,
                  const Edges& widths);
void paint_shadow(const Painter& painter, const Item& item, const Shadow& shadow);
// paint_gradient fills a shape with a gradient that is made to the size of an area.
void paint_gradient(const Painter& painter, const Gradient& gradient, const Shape& shape,
                    Rect area);
// paint_in_perspective paints an item whose matrix is not affine, which cairo cannot do.
void paint_in_perspective(const Painter& painter, const Item& item);

}  // namespace morph::ui
