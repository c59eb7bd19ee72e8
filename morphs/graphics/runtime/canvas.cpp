// The steps of a frame loop. Lowering puts them in order; see blocks/canvas.
#include <SDL_events.h>

#include <algorithm>
#include <charconv>
#include <cstring>

#include "commands.h"
#include "window.h"

namespace morph::graphics {
namespace {

Window* drawing;  // null between frames
bool presented;   // in this frame

int64_t frame_limit(const Window& window) {
  const char* text = setting("MORPH_GRAPHICS_FRAMES");
  if (!text) return window.surface ? INT64_MAX : 1;
  const char* end = text + std::strlen(text);
  int64_t limit = -1;
  if (std::from_chars(text, end, limit).ptr != end || limit < 0) {
    refuse("MORPH_GRAPHICS_FRAMES is " + quoted(text) + ", not a number of frames");
  }
  return limit;
}

void present(const Window& window) {
  flush_draws();
  presented = true;
  if (!window.surface) return glFinish();  // nothing else would keep frames from piling up
  Size shown{};
  SDL_GL_GetDrawableSize(window.surface, &shown.width, &shown.height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, window.framebuffer.name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, window.size.width, window.size.height, 0, 0, shown.width, shown.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  SDL_GL_SwapWindow(window.surface);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, window.framebuffer.name());
}

void handle(Window& window, const SDL_WindowEvent& event) {
  if (event.windowID != SDL_GetWindowID(window.surface)) return;
  if (event.event == SDL_WINDOWEVENT_CLOSE) window.closing = true;
  if (event.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
    window.wanted = {std::clamp(event.data1, 1, kLargestSide),
                     std::clamp(event.data2, 1, kLargestSide)};
  }
}

}  // namespace

Window& frame_in_progress() {
  require_main_thread();
  if (!drawing) refuse("no frame in progress");
  return *drawing;
}

extern "C" {

void morph_graphics_canvas_create(Window* window) {
  require_main_thread();
  if (not_null(window).state == Window::kClosed) refuse("window is closed");
  if (window->state == Window::kInCanvas) refuse("window is already in a canvas");
  window->frame_limit = frame_limit(*window);
  window->apply_size();
  window->state = Window::kInCanvas;
}

void morph_graphics_canvas_pump(Window* window) {
  for (SDL_Event event; window->surface && SDL_PollEvent(&event);) {
    if (event.type == SDL_WINDOWEVENT) handle(*window, event.window);
  }
}

int8_t morph_graphics_canvas_should_close(const Window* window) {
  return window->closing || window->frames >= window->frame_limit;
}

int8_t morph_graphics_canvas_take_resize(Window* window) { return window->apply_size(); }

// The result is the program's CommandList. There is one queue of draws, so it need only be
// non-null.
void* morph_graphics_canvas_begin_frame(Window* window) {
  drawing = window;
  presented = false;
  clear(kBlack);
  return window;
}

void morph_graphics_canvas_present(Window* window) {
  if (!presented) present(*window);
}

void morph_graphics_cmd_present() { present(frame_in_progress()); }

void morph_graphics_canvas_end_frame(Window* window) {
  flush_draws();
  drawing = nullptr;
  window->frames++;
  delete_dropped_objects();
}

void morph_graphics_canvas_free(Window* window) {
  flush_draws();
  drawing = nullptr;
  window->close();
  if (const char* path = setting("MORPH_GRAPHICS_CAPTURE")) window->save_png(path);
}

}  // extern "C"
}  // namespace morph::graphics
