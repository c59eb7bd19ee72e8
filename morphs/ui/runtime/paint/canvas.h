// The pixels of the window, and bringing them up to date.
#pragma once

#include "paint/display.h"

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

// paint_opacity starts or ends, within an area, the group that a translucent box is painted in.
struct Painter;
void paint_opacity(const Painter& painter, const Item& item, Rect area);

}  // namespace morph::ui
