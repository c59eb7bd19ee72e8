// How far boxes scroll, and their scrollbars.
#pragma once

#include "tree/node.h"

namespace morph::ui {

// scroll_range bounds a box's `scroll`. It lies below zero where a flex container runs backwards.
Rect scroll_range(const Box& box);

// scroll_to moves a scroller as far as it can go, and reports whether it moved.
bool scroll_to(Box& box, Point position);

// scrollbar_of gives the track of a scrollbar and its thumb, which are empty if there is none.
struct Scrollbar {
  Rect track, thumb;
};
Scrollbar scrollbar_of(const Box& box, Axis axis);

// lend_overflow gives the window the overflow of html or, if that is visible, of body.
void lend_overflow();

}  // namespace morph::ui
