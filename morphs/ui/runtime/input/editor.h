// The editing of a one-line input.
#pragma once

#include "input/events.h"

namespace morph::ui {

// edit applies a key or a press to an input, and reports whether that changed its text.
bool edit(Element& input, const Event& event);

// Clipboard is the system's in a window, and a variable otherwise.
struct Clipboard {
  Str (*get)();
  void (*set)(Str);
};
extern Clipboard clipboard;

}  // namespace morph::ui
