// The state of the one window.
#pragma once

#include "tree/node.h"

namespace morph::ui {

struct Document {
  const Plan* plan;
  Point size;
  double now;  // in milliseconds since the start

  Box* viewport;        // scrolls html
  Style* window_style;  // the viewport's, whose overflow is lent to it
  Element *html, *implied_body;
  Element* body;  // the app's own, or the implied one
  float root_font_size = 16;

  Vec<Element*> reshaped, stale;
  Vec<Element*> moving;  // they have a transition or animation under way
  bool changed;          // the display list is out of date

  Element* focused;
};

extern Document document;

// open_document makes an empty document.
void open_document(const Plan& plan);
void resize_document(Point size);

}  // namespace morph::ui
