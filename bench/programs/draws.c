// draws.mx as one would write it against OpenGL. Its argument is the number of frames.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { kWidth = 800, kHeight = 400 };

static void attach(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static void add_renderbuffer(GLenum attachment, GLenum format) {
  GLuint buffer;
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorage(GL_RENDERBUFFER, format, kWidth, kHeight);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void add_buffer(GLenum target, size_t size, const void* data) {
  GLuint buffer;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, size, data, GL_STATIC_DRAW);
}

int main(int argc, char** argv) {
  if (argc != 2 || SDL_VideoInit("offscreen") != 0) return 1;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  if (!SDL_GL_CreateContext(SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL))) return 1;

  GLuint framebuffer, array;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  add_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8);
  add_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  glViewport(0, 0, kWidth, kHeight);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

  static const float corners[] = {-0.5f, -0.5f, 0, 0.5f, -0.5f, 0, 0.5f, 0.5f, 0, -0.5f, 0.5f, 0};
  static const GLuint indices[] = {0, 1, 2, 0, 2, 3};
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  add_buffer(GL_ARRAY_BUFFER, sizeof corners, corners);
  add_buffer(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices);
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);

  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER,
         "#version 330 core\nuniform mat4 mvp; layout(location = 0) in vec3 position;"
         "void main() { gl_Position = mvp * vec4(position, 1); }");
  attach(program, GL_FRAGMENT_SHADER,
         "#version 330 core\nuniform vec4 ink; out vec4 color; void main() { color = ink; }");
  glLinkProgram(program);
  glUseProgram(program);
  const GLint mvp = glGetUniformLocation(program, "mvp"), ink = glGetUniformLocation(program, "ink");

  for (int frame = 0, frames = atoi(argv[1]); frame < frames; frame++) {
    glClearColor(0, 0, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < 5000; i++) {
      const float sx = 2.0f / kWidth, sy = 2.0f / kHeight;
      const float x = (i % 100 * 8 + 4) * sx - 1, y = (i / 100 * 8 + 4) * sy - 1;
      const float matrix[16] = {6 * sx, 0, 0, 0, 0, 6 * sy, 0, 0, 0, 0, -1, 0, x, y, 0, 1};
      glUniformMatrix4fv(mvp, 1, GL_FALSE, matrix);
      glUniform4f(ink, (i + frame) % 6 * 0.2f, i % 2, 1, 1);
      glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_INT, NULL);
    }
    glFinish();
  }

  static unsigned char pixels[kHeight][kWidth][4];
  glReadPixels(0, 0, kWidth, kHeight, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  long sum = 0;
  for (int y = 0; y < kHeight; y += 4) {
    for (int x = 0; x < kWidth; x += 4) {
      const unsigned char* c = pixels[kHeight - 1 - y][x];
      sum = (sum * 31 + c[0] + 3 * c[1] + 7 * c[2]) % 1000000007;
    }
  }
  printf("%ld\n", sum);
}
