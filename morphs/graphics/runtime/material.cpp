#include "material.h"

#include <cstring>
#include <unordered_map>

#include "values.h"

namespace morph::graphics {
namespace {

constexpr Matrix4 kIdentity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

template <class T>
void set(Material* material, int64_t slot, const T& value) {
  const int64_t offset = not_null(material).shader.offset(slot);
  if (offset != Shader::kUnused) std::memcpy(material->block() + offset, &value, sizeof value);
}

}  // namespace

GLuint Shader::program() const {
  static std::unordered_map<const Datum*, GLuint> programs;
  GLuint& program = programs[fields_];
  if (program) return program;
  program = link_program(fields_[kName].text, fields_[kVertex].text, fields_[kFragment].text);
  // The uniform block has the binding 0 from the start.
  glUseProgram(program);
  for (size_t unit = 0; unit < sample_count(); unit++) {
    const std::string name = "sampled" + std::to_string(unit);
    glUniform1i(glGetUniformLocation(program, name.c_str()), static_cast<GLint>(unit));
  }
  return program;
}

extern "C" {

Material* morph_graphics_material_create(const Datum* descriptor) {
  const Shader shader(descriptor);
  auto* material = new (allocate(Material::size(shader))) Material{shader};
  set(material, Shader::kMvpSlot, kIdentity);
  for (size_t slot = 0; slot < shader.slot_count(); slot++) {
    if (shader.is_matrix(slot)) set(material, slot, kIdentity);
  }
  return material;
}

void* morph_graphics_material_copy(const Material* material) {
  const size_t size = Material::size(material->shader);
  return std::memcpy(allocate(size), material, size);
}

void morph_graphics_material_set_float(Material* material, int64_t slot, float value) {
  set(material, slot, value);
}

void morph_graphics_material_set_int(Material* material, int64_t slot, int64_t value) {
  if (value < INT32_MIN || value > INT32_MAX) {
    refuse(std::to_string(value) + " does not fit a shader's int");
  }
  set(material, slot, static_cast<int32_t>(value));
}

void morph_graphics_material_set_vec2(Material* material, int64_t slot, const Vector2* value) {
  set(material, slot, *value);
}

void morph_graphics_material_set_vec3(Material* material, int64_t slot, const Vector3* value) {
  set(material, slot, *value);
}

void morph_graphics_material_set_vec4(Material* material, int64_t slot, const Color* value) {
  set(material, slot, *value);
}

void morph_graphics_material_set_matrix4(Material* material, int64_t slot, const Matrix4* value) {
  set(material, slot, *value);
}

void morph_graphics_material_set_texture(Material* material, int64_t slot, Texture* texture) {
  not_null(material).resource(slot).texture = &not_null(texture);
}

void morph_graphics_material_set_sampler(Material* material, int64_t slot, const Sampler* sampler) {
  not_null(material).resource(slot).sampler = &not_null(sampler);
}

}  // extern "C"
}  // namespace morph::graphics
