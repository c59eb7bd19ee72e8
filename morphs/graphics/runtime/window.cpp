#include "window.h"

#include <SDL_video.h>

#include "commands.h"
#include "formats/image.h"

namespace morph::graphics {
namespace {

Window* open_window;

[[noreturn]] void refuse_size(int64_t width, int64_t height) {
  refuse("invalid size " + std::to_string(width) + "x" + std::to_string(height));
}

Size checked_size(int64_t width, int64_t height) {
  if (width < 1 || height < 1 || width > kLargestSide || height > kLargestSide) {
    refuse_size(width, height);
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void attach(GlObject& buffer, GLenum attachment, GLenum format, Size size) {
  if (!buffer.name()) buffer.make(glGenRenderbuffers, glDeleteRenderbuffers);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
  glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
  glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
}

// read_pixels copies a rectangle whose bottom left corner is (x, y), bottom row first.
void read_pixels(const Window& window, int x, int y, Size size, uint8_t* pixels) {
  require_main_thread();
  flush_draws();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, window.framebuffer.name());
  glReadPixels(x, y, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

}  // namespace

bool Window::apply_size() {
  if (size.width == wanted.width && size.height == wanted.height) return false;
  size = wanted;
  if (!framebuffer.name()) framebuffer.make(glGenFramebuffers, glDeleteFramebuffers);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
  attach(color, GL_COLOR_ATTACHMENT0, GL_RGBA8, size);
  attach(depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size);
  if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    close();
    refuse_size(size.width, size.height);
  }
  glViewport(0, 0, size.width, size.height);
  clear(kBlack);
  return true;
}

void Window::close() {
  close_surface(surface);
  surface = nullptr;
  state = kClosed;
  open_window = nullptr;
}

void Window::save_png(std::string_view path) const {
  Image image(size.width, size.height);
  read_pixels(*this, 0, 0, size, image.pixels.get());
  if (!write_png(image, path)) refuse("cannot write " + quoted(path));
}

extern "C" {

Window* morph_graphics_window_create(int64_t width, int64_t height, const String* title) {
  require_main_thread();
  const Size size = checked_size(width, height);
  if (open_window) refuse("a window is already open");
  constexpr size_t kPixelBytes = 8;  // colour and depth
  auto* window = make_handle<Window>(width * height * kPixelBytes + 3 * kObjectOverhead);
  window->surface = open_surface(size.width, size.height, std::string(view_of(*title)).c_str());
  delete_dropped_objects();  // earlier windows may have run no frame
  window->wanted = size;
  window->apply_size();
  return open_window = window;
}

int64_t morph_graphics_window_width(const Window* window) { return window->size.width; }

int64_t morph_graphics_window_height(const Window* window) { return window->size.height; }

int64_t morph_graphics_window_frame(const Window* window) { return window->frames; }

void morph_graphics_window_resize(Window* window, int64_t width, int64_t height) {
  require_main_thread();
  const Size size = checked_size(width, height);
  if (window->state == Window::kClosed) refuse("window is closed");
  window->wanted = size;
  if (window->surface) SDL_SetWindowSize(window->surface, size.width, size.height);
}

void morph_graphics_window_close(Window* window) {
  require_main_thread();
  window->closing = true;
  if (window->state == Window::kOpen) window->close();  // there is no loop to end
}

void morph_graphics_window_read_pixel(Color* color, const Window* window, int64_t x, int64_t y) {
  const auto [width, height] = window->size;
  if (x < 0 || y < 0 || x >= width || y >= height) refuse("pixel out of range");
  uint8_t pixel[4] = {};
  read_pixels(*window, static_cast<int>(x), height - 1 - static_cast<int>(y), {1, 1}, pixel);
  *color = {pixel[0] / 255.0f, pixel[1] / 255.0f, pixel[2] / 255.0f, pixel[3] / 255.0f};
}

void morph_graphics_window_save_png(const Window* window, const String* path) {
  window->save_png(view_of(*path));
}

}  // extern "C"
}  // namespace morph::graphics
