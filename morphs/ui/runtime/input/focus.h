// The focus, and the keys that go to it.
#pragma once

#include "input/events.h"

namespace morph::ui {

// focus_near focuses the nearest focusable ancestor of what was pressed, or nothing.
void focus_near(Element* pressed);

// hand_focus_to gives it, with no event, to the element that replaces the focused one in a reload.
void hand_focus_to(Element& element, bool visibly);

// drop_lost_focus takes the focus, with no event, from an element that can no longer have it.
void drop_lost_focus();

// handle_key sends a key to the focused element, or else to body, and then does what it means.
void handle_key(EventType type, Str key, Modifiers modifiers);

}  // namespace morph::ui
