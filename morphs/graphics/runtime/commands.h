// The queue of draws. Whatever reads the framebuffer, or draws by other means, flushes it first.
#pragma once

#include "values.h"

namespace morph::graphics {

constexpr Color kBlack{0, 0, 0, 1};

void flush_draws();

// clear clears colour and depth, after the draws so far.
void clear(const Color& color);

}  // namespace morph::graphics
