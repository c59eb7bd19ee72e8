// A libFuzzer target: the OBJ reader either names a line or keeps the promises of its header.
#include <cassert>
#include <cmath>

#include "obj.h"

using namespace morph::graphics;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    const Geometry geometry = parse_obj({data, size});
    assert(!geometry.indices.empty() && geometry.indices.size() % 3 == 0);
    for (const uint32_t index : geometry.indices) {
      const Vertex& vertex = geometry.vertices.at(index);
      for (const float x : vertex.position) assert(std::isfinite(x));
      for (const float x : vertex.uv) assert(std::isfinite(x));
      for (const float x : vertex.normal) assert(std::isfinite(x));
    }
  } catch (const BadFile& bad) {
    assert(starts_with(bad.reason, "line "));
  }
  return 0;
}
