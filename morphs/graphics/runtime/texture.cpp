#include "texture.h"

#include "formats/image.h"
#include "load.h"

namespace morph::graphics {

struct Texture {
  Image image;  // has no pixels once they are uploaded
  GlObject object{};
};

namespace {

void upload(GlObject& object, int width, int height, const uint8_t* pixels) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (width > largest || height > largest) {
    refuse("the driver's textures have at most " + std::to_string(largest) + " pixels a side");
  }
  glBindTexture(GL_TEXTURE_2D, object.make(glGenTextures, glDeleteTextures));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

GLuint white_texture() {
  static GlObject white;
  constexpr uint8_t kPixel[] = {255, 255, 255, 255};
  if (!white.name()) upload(white, 1, 1, kPixel);
  return white.name();
}

}  // namespace

GLuint texture_name(Texture* texture) {
  if (!texture) return white_texture();
  if (Image& image = texture->image; image.pixels) {
    upload(texture->object, image.width, image.height, image.pixels.get());
    image.pixels.reset();
  }
  return texture->object.name();
}

GLuint sampler_name(const Sampler* sampler) {
  static GLuint names[2][2];
  const auto [nearest, clamp] = sampler ? *sampler : Sampler{};
  GLuint& name = names[nearest][clamp];
  if (name) return name;
  glGenSamplers(1, &name);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
    glSamplerParameteri(name, filter, nearest ? GL_NEAREST : GL_LINEAR);
  }
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
    glSamplerParameteri(name, wrap, clamp ? GL_CLAMP_TO_EDGE : GL_REPEAT);
  }
  return name;
}

extern "C" {

Texture* morph_graphics_texture_load(const String* path) {
  Image image = load(*path, decode_image);
  const size_t bytes = image.row_size() * image.height + kObjectOverhead;
  return make_handle<Texture>(bytes, std::move(image));
}

Sampler* morph_graphics_sampler_create(int8_t nearest, int8_t clamp) {
  return new (allocate_bytes(sizeof(Sampler))) Sampler{nearest != 0, clamp != 0};
}

}  // extern "C"
}  // namespace morph::graphics
