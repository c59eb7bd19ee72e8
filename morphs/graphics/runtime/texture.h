// Textures and samplers.
#pragma once

#include "context.h"

namespace morph::graphics {

struct Texture;

struct Sampler {
  bool nearest, clamp;
};

// These make the OpenGL object at first use. Null is a white texture, or the default sampler.
GLuint texture_name(Texture* texture);
GLuint sampler_name(const Sampler* sampler);

inline void bind_texture(GLuint unit, GLuint texture, GLuint sampler) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glBindSampler(unit, sampler);
}

}  // namespace morph::graphics
