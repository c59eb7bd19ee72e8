// Shaders as their descriptors tell of them, and the values of their uniforms.
#pragma once

#include <morph/artifact.h>

#include "texture.h"

namespace morph::graphics {

// Shader reads a descriptor. internal/shading writes the fields in this order.
class Shader {
 public:
  static constexpr size_t kMostSamples = 16;
  static constexpr int64_t kMvpSlot = -1, kUnused = -1;

  explicit Shader(const Datum* descriptor) : fields_(descriptor->items) {}

  size_t slot_count() const { return fields_[kBindings].count; }
  size_t block_size() const { return fields_[kBlockSize].integer; }
  bool is_matrix(size_t slot) const { return binding(slot, kKind) == kMatrixKind; }

  // offset returns where a value lies in the block, or kUnused.
  int64_t offset(int64_t slot) const {
    return slot == kMvpSlot ? fields_[kMvpOffset].integer : binding(slot, kOffset);
  }

  // Each sample is one texture unit.
  size_t sample_count() const { return fields_[kSamples].count; }
  size_t texture_slot(size_t unit) const { return fields_[kSamples].items[unit].items[0].integer; }
  size_t sampler_slot(size_t unit) const { return fields_[kSamples].items[unit].items[1].integer; }

  // program compiles the shader, the first time that it is asked for.
  GLuint program() const;

 private:
  enum { kName, kStages, kLayout, kBindings, kBlockSize, kMvpOffset, kSamples, kVertex, kFragment };
  enum BindingField { kKind = 1, kOffset = 3 };
  static constexpr int64_t kMatrixKind = 8;

  int64_t binding(size_t slot, BindingField field) const {
    return fields_[kBindings].items[slot].items[field].integer;
  }

  const Datum* fields_;
};

// Material heads one piece of collected memory. A Resource for each slot follows, then the block.
struct Material {
  union Resource {  // null for the default
    Texture* texture;
    const Sampler* sampler;
  };

  Shader shader;
  GLuint program = 0;  // until its first draw

  static size_t size(Shader shader) {
    return sizeof(Material) + shader.slot_count() * sizeof(Resource) + shader.block_size();
  }
  Resource& resource(size_t slot) { return reinterpret_cast<Resource*>(this + 1)[slot]; }
  char* block() { return reinterpret_cast<char*>(&resource(shader.slot_count())); }
};

}  // namespace morph::graphics
