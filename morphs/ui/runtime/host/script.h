// The lines of a headless script, from a file or, as they come, from standard input.
#pragma once

#include "base/text.h"

namespace morph::ui {

// The exit status for a script that cannot be read or performed.
constexpr int kBadScript = 2;

class Script {
 public:
  explicit Script(const char* path);

  // next_line gives one without the space around it, or returns false at the end. While it has to
  // wait for one, it serves the guests.
  bool next_line(Str& line);
  int line() const { return line_; }

  // sleep lasts until `wake` is called, on any thread, or for that many milliseconds.
  void sleep(int millis) { poll_with(-1, millis); }
  void wake();

 private:
  // poll_with reports whether there is something to read in a file, if it is given one.
  bool poll_with(int file, int millis);
  void read_more();
  [[noreturn]] void fail_to_read() const;

  const char* const path_;
  int file_;  // -1 once it has ended
  const int alarm_;
  Str unread_;
  int line_ = 0;
};

}  // namespace morph::ui
