// Input: what the pointer and the keyboard do, whether they are real or scripted.
#pragma once

#include "tree/node.h"

namespace morph::ui {

struct Modifiers {
  bool control = false, shift = false, alt = false;
};

struct Event {
  EventType type;
  Element* target = nullptr;
  Point at;
  Str key;  // by its DOM name
  Modifiers modifiers;
  bool stopped = false, prevented = false;
};

// settle runs the program's pending updates, then style and layout, and finds what the pointer is
// over. It follows each input event and each timer.
void settle();

// tick moves the clock, and with it transitions and animations.
void tick(double now);

// move_pointer takes kUnknown for a pointer that has left the window.
void move_pointer(Point to);
// `count` is 2 for the second press of a double click.
void press_pointer(Modifiers modifiers, int count);
void release_pointer(Modifiers modifiers, int count);
void turn_wheel(Point by);
void press_key(Str key, Modifiers modifiers);
void release_key(Str key, Modifiers modifiers);

// cursor is the keyword for the pointer's shape.
Keyword cursor();

}  // namespace morph::ui
