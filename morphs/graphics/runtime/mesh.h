// Triangles, which are uploaded when they are first drawn.
#pragma once

#include "context.h"
#include "formats/obj.h"

namespace morph::graphics {

class Mesh {
 public:
  explicit Mesh(Geometry&& geometry) : geometry_(std::move(geometry)) {}

  GLsizei corners() const { return static_cast<GLsizei>(geometry_.indices.size()); }

  // vertex_array returns the mesh with its index buffer, or with a vertex for each corner.
  GLuint vertex_array(bool indexed) {
    Upload& form = indexed ? indexed_ : expanded_;
    if (!form.array.name()) indexed ? upload_indexed() : upload_expanded();
    return form.array.name();
  }

 private:
  struct Upload {
    GlObject array, vertices;
    void fill(const std::vector<Vertex>& list);
  };

  void upload_indexed();
  void upload_expanded();

  Geometry geometry_;
  Upload indexed_, expanded_;
  GlObject indices_;
};

}  // namespace morph::graphics
