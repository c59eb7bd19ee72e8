// The one OpenGL context, which lasts from the first window to the end of the program.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <cstddef>

struct SDL_Window;

namespace morph::graphics {

// require_main_thread guards all that touches the context or the open window.
void require_main_thread();

// setting returns an environment variable, or null if it is unset or empty.
const char* setting(const char* name);

// open_surface makes the context if there is none, and then a window on the display. Off-screen it
// returns null.
SDL_Window* open_surface(int width, int height, const char* title);
void close_surface(SDL_Window* surface);

// What the driver is taken to keep for an object, besides its data. The collector is told of it.
constexpr size_t kObjectOverhead = 4096;

// GlObject owns an OpenGL object once it has been made. Finalizers run on any thread and draws are
// queued, so the destructor only leaves the object for delete_dropped_objects.
class GlObject {
 public:
  using Generate = void (*)(GLsizei, GLuint*);
  using Delete = void (*)(GLsizei, const GLuint*);

  GlObject() = default;
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;
  ~GlObject();

  GLuint make(Generate generate, Delete destroy) {
    generate(1, &name_);
    destroy_ = destroy;
    return name_;
  }

  // name is 0 until the object is made.
  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
  Delete destroy_ = nullptr;
};

// delete_dropped_objects is for the main thread, between frames.
void delete_dropped_objects();

// link_program compiles two stages. The name is for the error if the driver refuses them.
GLuint link_program(const char* name, const char* vertex, const char* fragment);

// set_attribute points a vertex attribute at floats in the bound array buffer.
inline void set_attribute(GLuint location, GLint floats, GLsizei stride, size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride,
                        reinterpret_cast<const void*>(offset));
}

}  // namespace morph::graphics
