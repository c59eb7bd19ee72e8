// The two ways to run a mounted app. Each returns the exit status.
#pragma once

#include "style/style.h"

namespace morph::ui {

int run_in_window();
int run_headless(Str script);

// read_script ends the program with status 2 if it cannot read the file.
Str read_script(const char* path);

// show_cursor gives the pointer in the window a shape.
void show_cursor(Keyword cursor);

}  // namespace morph::ui
