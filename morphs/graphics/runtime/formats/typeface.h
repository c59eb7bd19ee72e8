// TrueType and OpenType fonts, through FreeType, which checks every offset that it follows.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "file.h"

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace morph::graphics {

// Bitmap is the coverage of a glyph, top row first, with a clear border of one pixel.
struct Bitmap {
  int width = 0, height = 0;
  int left = 0, top = 0;  // of its corner, from the pen, with y up
  int pixels_per_em = 0;
  std::vector<uint8_t> coverage;
};

// Typeface measures in ems. It shares nothing with another, so any thread may destroy it.
class Typeface {
 public:
  explicit Typeface(std::string bytes);

  size_t file_size() const { return bytes_.size(); }
  double line_height() const;

  // glyph returns the font's sign for a missing character if it has no other.
  uint32_t glyph(char32_t character) const;
  double advance(uint32_t glyph) const;
  double kerning(uint32_t left, uint32_t right) const;

  // render draws a glyph, at a smaller size if the bitmap would have a side above `largest`.
  Bitmap render(uint32_t glyph, int pixels_per_em, int largest);

 private:
  std::string bytes_;
  std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;  // owns the face
  FT_FaceRec_* face_ = nullptr;
};

}  // namespace morph::graphics
