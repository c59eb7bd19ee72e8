#include "mesh.h"

#include "load.h"

namespace morph::graphics {
namespace {

Mesh* new_mesh(Geometry geometry) {
  // There is a copy here, and one in the driver.
  const size_t bytes = geometry.vertices.size() * sizeof(Vertex) + geometry.indices.size() * 4;
  return make_handle<Mesh>(2 * bytes + 3 * kObjectOverhead, std::move(geometry));
}

// Side is a unit square that faces along `normal`, with its u along `right` and its v along `up`.
struct Side {
  float normal[3], right[3], up[3];
};

constexpr Side kCube[] = {
    {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
};
constexpr const Side& kFront = kCube[0];

// point_on returns a point of a side that stands at a distance from the origin.
Vertex point_on(const Side& side, float distance, float u, float v) {
  Vertex vertex{{}, {u, v}, {}};
  for (int axis = 0; axis < 3; axis++) {
    vertex.normal[axis] = side.normal[axis];
    vertex.position[axis] =
        side.normal[axis] * distance + side.right[axis] * (u - 0.5f) + side.up[axis] * (v - 0.5f);
  }
  return vertex;
}

void add_square(Geometry& geometry, const Side& side, float distance) {
  const auto first = static_cast<uint32_t>(geometry.vertices.size());
  for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) geometry.indices.push_back(first + corner);
  for (const Vector2 uv : {Vector2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
    geometry.vertices.push_back(point_on(side, distance, uv.x, uv.y));
  }
}

template <class T>
void fill_buffer(GlObject& buffer, GLenum target, const std::vector<T>& list) {
  glBindBuffer(target, buffer.make(glGenBuffers, glDeleteBuffers));
  glBufferData(target, list.size() * sizeof(T), list.data(), GL_STATIC_DRAW);
}

}  // namespace

void Mesh::Upload::fill(const std::vector<Vertex>& list) {
  glBindVertexArray(array.make(glGenVertexArrays, glDeleteVertexArrays));
  fill_buffer(vertices, GL_ARRAY_BUFFER, list);
  set_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
  set_attribute(1, 2, sizeof(Vertex), offsetof(Vertex, uv));
  set_attribute(2, 3, sizeof(Vertex), offsetof(Vertex, normal));
}

void Mesh::upload_indexed() {
  indexed_.fill(geometry_.vertices);
  fill_buffer(indices_, GL_ELEMENT_ARRAY_BUFFER, geometry_.indices);
  keep_alive(this);
}

void Mesh::upload_expanded() {
  std::vector<Vertex> list;
  list.reserve(geometry_.indices.size());
  for (const uint32_t index : geometry_.indices) list.push_back(geometry_.vertices[index]);
  expanded_.fill(list);
}

extern "C" {

Mesh* morph_graphics_mesh_load(const String* path) { return new_mesh(load(*path, parse_obj)); }

Mesh* morph_graphics_mesh_triangle() {
  return new_mesh(
      {{point_on(kFront, 0, 0, 0), point_on(kFront, 0, 1, 0), point_on(kFront, 0, 0.5f, 1)},
       {0, 1, 2}});
}

Mesh* morph_graphics_mesh_quad() {
  Geometry geometry;
  add_square(geometry, kFront, 0);
  return new_mesh(std::move(geometry));
}

Mesh* morph_graphics_mesh_cube() {
  Geometry geometry;
  for (const Side& side : kCube) add_square(geometry, side, 0.5f);
  return new_mesh(std::move(geometry));
}

}  // extern "C"
}  // namespace morph::graphics
