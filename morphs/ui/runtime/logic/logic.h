// What the window asks of the program's logic.
#pragma once

#include "input/events.h"

namespace morph::ui {

// flush_logic updates bindings, conditionals and lists, and runs the effects that are due.
void flush_logic();

// run_handler calls an element's handler for an event, if it has one.
void run_handler(Element& element, Event& event);

// next_timer gives the time at which the first timer is due, or kInfinity.
double next_timer();
// run_timer runs that one.
void run_timer();
// set_timer_clock gives the time that new timers count from.
void set_timer_clock(double now);

}  // namespace morph::ui
