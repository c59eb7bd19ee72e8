// Hiding what is typed on the terminal.
#pragma once

namespace morph::internal {

// HiddenEcho turns the echo off for its lifetime, if asked to and standard input is a terminal.
// The echo also comes back if the program ends meanwhile. Only one may exist at a time.
class HiddenEcho {
 public:
  explicit HiddenEcho(bool wanted);
  ~HiddenEcho();
  HiddenEcho(const HiddenEcho&) = delete;
  HiddenEcho& operator=(const HiddenEcho&) = delete;

 private:
  bool hidden_;
};

}  // namespace morph::internal
