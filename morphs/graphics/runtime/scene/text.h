// Fonts, and the drawing of text.
#pragma once

#include "batch.h"
#include "scene.h"

namespace morph::graphics {

// draw_text takes the map from ems, with the first baseline on the x axis, to pixels.
void draw_text(Batch& batch, const Text& text, const Affine& to_pixels);

}  // namespace morph::graphics
