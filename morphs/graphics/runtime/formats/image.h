// PNG and JPEG, through libpng and libjpeg. They check what they read, so damage is an error.
#pragma once

#include <cstdint>
#include <memory>

#include "file.h"

namespace morph::graphics {

// Image is RGBA8, bottom row first.
struct Image {
  int width = 0, height = 0;
  std::unique_ptr<uint8_t[]> pixels;

  Image() = default;
  // The pixels are not cleared, so a size that a short file only claims uses no memory.
  Image(int w, int h) : width(w), height(h), pixels(new uint8_t[row_size() * h]) {}

  size_t row_size() const { return size_t{4} * width; }
  uint8_t* row_from_top(int y) const { return &pixels[row_size() * (height - 1 - y)]; }
};

Image decode_image(std::string_view bytes);

// write_png reports whether the whole file was written.
bool write_png(const Image& image, std::string_view path);

}  // namespace morph::graphics
