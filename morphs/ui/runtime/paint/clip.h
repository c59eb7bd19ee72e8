// Clipping by overflow.
#pragma once

#include "paint/painter.h"

namespace morph::ui {

// clip_content adds the padding box of a box to what clips its own place.
Place clip_content(const Box& box, const Place& own);

// apply_clips keeps a painter inside all that clips a place. It leaves its coordinates changed.
void apply_clips(Painter& painter, const Place& place);

// is_unclipped reports whether a point of the window is inside all that clips a place.
bool is_unclipped(const Place& place, Point point);

}  // namespace morph::ui
