#include "batch.h"

#include "../texture.h"

namespace morph::graphics {
namespace {

constexpr size_t kMostCorners = 3 * 8192;

constexpr char kVertex[] = R"(#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
out vec2 uv;
flat out vec4 tint;
void main() {
  uv = corner_uv;
  tint = corner_color;
  gl_Position = vec4(position, 0, 1);
})";

constexpr char kFragment[] = R"(#version 330 core
uniform sampler2D image;
in vec2 uv;
flat in vec4 tint;
out vec4 color;
void main() { color = tint * texture(image, uv); })";

}  // namespace

Batch::Batch(Size window) : window_(window) {
  static const GLuint program = link_program("Renderer2D", kVertex, kFragment);
  static GLuint array, buffer;
  if (!array) {
    glGenVertexArrays(1, &array);
    glGenBuffers(1, &buffer);
  }
  glDisable(GL_DEPTH_TEST);
  glUseProgram(program);
  glBindVertexArray(array);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  set_attribute(0, 2, sizeof(Corner), offsetof(Corner, position));
  set_attribute(1, 2, sizeof(Corner), offsetof(Corner, uv));
  set_attribute(2, 4, sizeof(Corner), offsetof(Corner, color));
}

void Batch::paint(GLuint texture, const Color& color) {
  if (texture != texture_) flush();
  texture_ = texture;
  color_ = color;
}

void Batch::triangle(Point a, Point b, Point c) {
  for (const Point corner : {a, b, c}) add(corner);
}

void Batch::quad(const Affine& map, const Rectangle& area, const Rectangle& uv) {
  const auto corner = [](const Rectangle& of, int which) {
    return Point{(which & 1 ? of.to : of.from).x, (which & 2 ? of.to : of.from).y};
  };
  for (const int which : {0, 1, 3, 0, 3, 2}) add(map(corner(area, which)), corner(uv, which));
}

void Batch::add(Point position, Point uv) {
  const auto clip = [](double pixels, int side) { return float(2 * pixels / side - 1); };
  corners_.push_back({{clip(position.x, window_.width), clip(position.y, window_.height)},
                      {float(uv.x), float(uv.y)},
                      color_});
  if (corners_.size() == kMostCorners) flush();
}

void Batch::flush() {
  if (corners_.empty()) return;
  constexpr Sampler kLinearClamp{false, true};
  bind_texture(0, texture_, sampler_name(&kLinearClamp));
  glBufferData(GL_ARRAY_BUFFER, corners_.size() * sizeof(Corner), corners_.data(), GL_STREAM_DRAW);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners_.size()));
  corners_.clear();
}

}  // namespace morph::graphics
