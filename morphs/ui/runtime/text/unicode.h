// What layout and editing need to know of characters.
#pragma once

#include "style/style.h"

namespace morph::ui {

// joins_previous reports whether a code point is part of the character before it.
bool joins_previous(uint32_t code_point);

// Characters here are as a reader counts them. The first gives the end of the one that starts at an
// offset, and the second the start of the one that ends there.
int character_end(Str text, int at);
int character_start(Str text, int at);

// breaks_between reports whether a line may end inside a word, between `last` and `next`.
bool breaks_between(uint32_t earlier, uint32_t last, uint32_t next);

// transformed applies text-transform to a word, or to the rest of one.
Str transformed(Str word, Keyword transform, bool starts_word);

}  // namespace morph::ui
