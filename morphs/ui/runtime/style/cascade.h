// What is left of the cascade at run time: testing guards, inheriting, and resolving units.
#pragma once

#include "tree/node.h"

namespace morph::ui {

// is_context reports whether a guard may test this element for the sake of another. With `states`,
// only guards that ask for one of them count.
bool is_context(const Element& element, int states);

// update_styles recomputes the styles that are out of date, and those that inherit from them.
void update_styles();

}  // namespace morph::ui
