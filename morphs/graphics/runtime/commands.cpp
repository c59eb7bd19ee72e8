// A draw copies its material's values and waits. A flush then uploads the values of many draws at
// once, so that no draw has to wait for an earlier one to finish with the uniform buffer.
#include "commands.h"

#include <vector>

#include "material.h"
#include "mesh.h"
#include "window.h"

namespace morph::graphics {
namespace {

// The queue is flushed at this size, which bounds its memory and lets the driver start.
constexpr size_t kMostDraws = 1024;

struct Unit {
  GLuint texture, sampler;
  bool operator!=(const Unit& other) const {
    return texture != other.texture || sampler != other.sampler;
  }
};

// Draw holds names, not handles. They stay valid, as objects are deleted only between frames.
struct Draw {
  GLuint program, vertex_array;
  GLsizei corners, instances;
  bool indexed;
  size_t block_offset, block_size;
  size_t unit_count;  // how many of `units` it takes
};

std::vector<Draw> draws;
std::vector<Unit> units;
std::vector<char> blocks;

size_t block_alignment() {
  static const GLint alignment = [] {
    GLint value = 0;
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &value);
    return value;
  }();
  return alignment;
}

GLuint uniform_buffer() {
  static GLuint buffer;
  if (!buffer) glGenBuffers(1, &buffer);
  return buffer;
}

void enqueue(Mesh& mesh, Material& material, bool indexed, int64_t instances) {
  frame_in_progress();
  if (instances < 0) refuse("negative instance count");
  if (instances > INT32_MAX) refuse("too many instances");
  if (instances == 0) return;
  const Shader shader = material.shader;
  if (!material.program) material.program = shader.program();
  // An upload may throw, so all are done before the queue is touched.
  Unit sampled[Shader::kMostSamples];
  const size_t unit_count = shader.sample_count();
  for (size_t i = 0; i < unit_count; i++) {
    sampled[i] = {texture_name(material.resource(shader.texture_slot(i)).texture),
                  sampler_name(material.resource(shader.sampler_slot(i)).sampler)};
  }
  const GLuint vertex_array = mesh.vertex_array(indexed);
  const size_t alignment = block_alignment();
  const size_t offset = (blocks.size() + alignment - 1) / alignment * alignment;
  blocks.resize(offset);
  blocks.insert(blocks.end(), material.block(), material.block() + shader.block_size());
  units.insert(units.end(), sampled, sampled + unit_count);
  draws.push_back({material.program, vertex_array, mesh.corners(), static_cast<GLsizei>(instances),
                   indexed, offset, shader.block_size(), unit_count});
  if (draws.size() == kMostDraws) flush_draws();
}

}  // namespace

void flush_draws() {
  if (draws.empty()) return;
  const GLuint buffer = uniform_buffer();
  glBindBuffer(GL_UNIFORM_BUFFER, buffer);
  glBufferData(GL_UNIFORM_BUFFER, blocks.size(), blocks.data(), GL_STREAM_DRAW);
  glEnable(GL_DEPTH_TEST);

  GLuint program = 0, vertex_array = 0;
  Unit bound[Shader::kMostSamples] = {};
  const Unit* unit = units.data();
  for (const Draw& draw : draws) {
    if (draw.program != program) glUseProgram(program = draw.program);
    if (draw.vertex_array != vertex_array) glBindVertexArray(vertex_array = draw.vertex_array);
    for (GLuint i = 0; i < draw.unit_count; i++, unit++) {
      if (*unit != bound[i]) bind_texture(i, unit->texture, unit->sampler);
      bound[i] = *unit;
    }
    if (draw.block_size) {
      glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer, draw.block_offset, draw.block_size);
    }
    if (draw.indexed) {
      glDrawElementsInstanced(GL_TRIANGLES, draw.corners, GL_UNSIGNED_INT, nullptr, draw.instances);
    } else {
      glDrawArrays(GL_TRIANGLES, 0, draw.corners);
    }
  }
  draws.clear();
  units.clear();
  blocks.clear();
}

void clear(const Color& color) {
  flush_draws();
  glClearColor(color.r, color.g, color.b, color.a);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

extern "C" {

void morph_graphics_cmd_clear(void*, const Color* color) {
  frame_in_progress();
  clear(*color);
}

void morph_graphics_cmd_draw(void*, Mesh* mesh, Material* material) {
  enqueue(*mesh, *material, false, 1);
}

void morph_graphics_cmd_draw_indexed(void*, Mesh* mesh, Material* material) {
  enqueue(*mesh, *material, true, 1);
}

void morph_graphics_cmd_draw_instanced(void*, Mesh* mesh, Material* material, int64_t count) {
  enqueue(*mesh, *material, true, count);
}

}  // extern "C"
}  // namespace morph::graphics
