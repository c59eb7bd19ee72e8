#include "context.h"

#include <SDL_hints.h>
#include <SDL_video.h>
#include <malloc.h>
#include <pthread.h>

#include <cstdlib>
#include <mutex>
#include <utility>
#include <vector>

#include "values.h"

namespace morph::graphics {
namespace {

const pthread_t main_thread = pthread_self();

// The context needs a window to be current on, even when the program has none.
SDL_Window* hidden_window;
SDL_GLContext context;
bool on_display;

std::mutex dropped_lock;
std::vector<std::pair<GlObject::Delete, GLuint>> dropped;

bool open_display() {
  // Asked to find a display where none is named, the window systems' libraries complain on stderr.
  if (!setting("DISPLAY") && !setting("WAYLAND_DISPLAY") && !setting("SDL_VIDEODRIVER"))
    return false;
  if (SDL_VideoInit(nullptr) != 0) return false;
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy";
}

// A software rasterizer frees each frame's scene. Were malloc to give that back to the system,
// the next frame would fault it in again.
constexpr int kFreeMemoryKept = 256 << 20;

bool create_context() {
  mallopt(M_TRIM_THRESHOLD, kFreeMemoryKept);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  hidden_window = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
  return hidden_window && (context = SDL_GL_CreateContext(hidden_window));
}

void start() {
  const char* chosen = setting("MORPH_GRAPHICS_MODE");
  const std::string_view mode = chosen ? chosen : "auto";
  if (mode != "auto" && mode != "window" && mode != "offscreen") {
    refuse("MORPH_GRAPHICS_MODE is " + quoted(mode) + ", not window, offscreen or auto");
  }
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // Ctrl-C ends the program, as it does any other
  on_display = mode != "offscreen" && open_display();
  if (!on_display && mode == "window") refuse("no display");
  if ((!on_display && SDL_VideoInit("offscreen") != 0) || !create_context()) {
    SDL_VideoQuit();
    refuse("no OpenGL 3.3 context");
  }
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDepthFunc(GL_LEQUAL);
  glDisable(GL_DITHER);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void attach_stage(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

}  // namespace

void require_main_thread() {
  if (!pthread_equal(pthread_self(), main_thread)) refuse("not on the main thread");
}

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  return value && *value ? value : nullptr;
}

SDL_Window* open_surface(int width, int height, const char* title) {
  if (!context) start();
  if (!on_display) return nullptr;
  SDL_Window* surface = SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                         width, height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  if (!surface) refuse("no display");
  if (SDL_GL_MakeCurrent(surface, context) != 0) {
    close_surface(surface);
    refuse("no OpenGL 3.3 context");
  }
  SDL_GL_SetSwapInterval(1);
  return surface;
}

void close_surface(SDL_Window* surface) {
  if (!surface) return;
  SDL_GL_MakeCurrent(hidden_window, context);
  SDL_DestroyWindow(surface);
}

GlObject::~GlObject() {
  if (!name_) return;
  const std::lock_guard hold(dropped_lock);
  dropped.emplace_back(destroy_, name_);
}

void delete_dropped_objects() {
  const std::lock_guard hold(dropped_lock);
  for (const auto& [destroy, name] : dropped) destroy(1, &name);
  dropped.clear();
}

GLuint link_program(const char* name, const char* vertex, const char* fragment) {
  const GLuint program = glCreateProgram();
  attach_stage(program, GL_VERTEX_SHADER, vertex);
  attach_stage(program, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return program;
  char log[1024] = "";
  glGetProgramInfoLog(program, sizeof log, nullptr, log);
  glDeleteProgram(program);
  refuse("the driver refuses the shader " + quoted(name) + ": " + log);
}

}  // namespace morph::graphics
