// A window draws into a framebuffer of its own, so a display changes none of its pixels.
#pragma once

#include "context.h"
#include "values.h"

namespace morph::graphics {

struct Size {
  int width, height;
};

constexpr int kLargestSide = 8192;

struct Window {
  enum State { kOpen, kInCanvas, kClosed };

  Size size{};    // of the framebuffer
  Size wanted{};  // what that becomes before the next frame
  State state = kOpen;
  bool closing = false;
  int64_t frames = 0, frame_limit = 0;

  SDL_Window* surface = nullptr;       // null off-screen, and once closed
  GlObject framebuffer, color, depth;  // these outlive the surface, with the last frame in them

  // apply_size gives the framebuffer the wanted size, and reports whether it had another.
  bool apply_size();
  void close();
  void save_png(std::string_view path) const;
};

// frame_in_progress returns the window that is being drawn, or throws.
Window& frame_in_progress();

}  // namespace morph::graphics
