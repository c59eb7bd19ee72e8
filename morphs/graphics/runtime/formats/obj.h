// Wavefront OBJ.
#pragma once

#include <cstdint>
#include <vector>

#include "file.h"

namespace morph::graphics {

struct Vertex {
  float position[3], uv[2], normal[3];
};

struct Geometry {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;  // three for each triangle
};

// parse_obj returns at least one triangle, with finite vertices and indices in range.
Geometry parse_obj(std::string_view text);

}  // namespace morph::graphics
