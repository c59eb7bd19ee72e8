// What the pointer, the focus and the keyboard share.
#pragma once

#include "input/events.h"

namespace morph::ui {

// deliver runs the handlers of an event, and reports whether its default action should follow.
bool deliver(Event event);
// dispatch is deliver and then settle.
bool dispatch(const Event& event);

// edit_focused lets the focused input, if there is one, act on an event, and tells the program if
// its text has changed.
void edit_focused(const Event& event);

// update_hover reports whether the pointer is over something else than it was.
bool update_hover();

// move_state takes a state from one element and its ancestors, and gives it to another's.
void move_state(int state, Element* from, Element* to);
bool is_within(const Element* element, const Element* ancestor);
bool in_disabled(const Element* element);

}  // namespace morph::ui
