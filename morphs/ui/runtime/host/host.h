// The two ways to run a mounted app.
#pragma once

#include "base/json.h"
#include "logic/values.h"
#include "style/style.h"

namespace morph::ui {

class Host {
 public:
  // run returns the exit status. If an error ends it, it can be called again to go on.
  virtual int run() = 0;
  // show paints what has changed.
  virtual void show() = 0;
  // configure follows the window's settings in a new plan, given those in the last.
  virtual void configure(const Json& before) = 0;
  // wake has the guests served soon. Any thread may call it.
  virtual void wake() = 0;
};

Host& open_window();
// It ends the program with status 2 if it cannot read the script, which is standard input for "-".
Host& open_headless(const char* script);
// open_host gives the one that the command line asks for.
Host& open_host();

void mount_app(Value root);

// A guest is a part of the runtime whose work comes from other threads. Its function does that work
// on the main thread, when no code of the program's is running.
void add_guest(void (*serve)());
// serve_guests also flushes what they have changed.
void serve_guests();
// wake_host is for any thread, at any time.
void wake_host();

// show_cursor gives the pointer in the window a shape.
void show_cursor(Keyword cursor);

}  // namespace morph::ui
