#include "typeface.h"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>

#include <algorithm>

namespace morph::graphics {
namespace {

using namespace std::string_view_literals;

std::string_view part(std::string_view bytes, size_t offset, size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) throw BadFile{"the file is cut short"};
  return bytes.substr(offset, size);
}

uint32_t big_endian(std::string_view bytes, size_t offset, size_t size = 4) {
  uint32_t value = 0;
  for (const unsigned char byte : part(bytes, offset, size)) value = value << 8 | byte;
  return value;
}

uint32_t checksum(std::string_view tag, std::string_view table) {
  uint32_t sum = 0;
  for (size_t i = 0; i < table.size(); i++) {
    sum += uint32_t{static_cast<unsigned char>(table[i])} << (24 - 8 * (i % 4));
  }
  return tag == "head" ? sum - big_endian(table, 8) : sum;  // that word is about the whole file
}

// check_tables finds the damage that FreeType would work around, by leaving glyphs out or drawing
// wrong ones. Only the tables that text is drawn from are summed, each once: font editors often
// leave a stale sum on the others, or write 0 for all.
void check_tables(std::string_view bytes) {
  const size_t start = starts_with(bytes, "ttcf") ? big_endian(bytes, 12) : 0;
  const std::string_view kind = start ? part(bytes, start, 4) : bytes.substr(0, 4);
  if (kind != "\0\1\0\0"sv && kind != "true" && kind != "OTTO")
    throw BadFile{"not a TrueType font"};
  std::vector unsummed{"CFF "sv, "cmap"sv, "glyf"sv, "head"sv, "hhea"sv,
                       "hmtx"sv, "kern"sv, "loca"sv, "maxp"sv};
  for (size_t i = 0, count = big_endian(bytes, start + 4, 2); i < count; i++) {
    const std::string_view entry = part(bytes, start + 12 + 16 * i, 16), tag = entry.substr(0, 4);
    const std::string_view table = part(bytes, big_endian(entry, 8), big_endian(entry, 12));
    const auto found = std::find(unsummed.begin(), unsummed.end(), tag);
    if (found == unsummed.end()) continue;
    unsummed.erase(found);
    if (const uint32_t sum = big_endian(entry, 4); sum != 0 && sum != checksum(tag, table)) {
      throw BadFile{"the font's table '" + std::string(tag) + "' is corrupt"};
    }
  }
}

FT_Library new_library() {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  return library;
}

void require_glyph(FT_Error error, uint32_t glyph) {
  if (error) throw BadFile{"the font's glyph " + std::to_string(glyph) + " is corrupt"};
}

}  // namespace

Typeface::Typeface(std::string bytes)
    : bytes_(std::move(bytes)), library_(new_library(), FT_Done_FreeType) {
  check_tables(bytes_);
  const auto* data = reinterpret_cast<const FT_Byte*>(bytes_.data());
  if (FT_New_Memory_Face(library_.get(), data, bytes_.size(), 0, &face_) != 0) {
    throw BadFile{"the font is corrupt"};
  }
  if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0) throw BadFile{"the font has no outlines"};
  if (!face_->charmap) throw BadFile{"the font has no Unicode character map"};
}

double Typeface::line_height() const { return double(face_->height) / face_->units_per_EM; }

uint32_t Typeface::glyph(char32_t character) const { return FT_Get_Char_Index(face_, character); }

double Typeface::advance(uint32_t glyph) const {
  FT_Fixed units = 0;
  require_glyph(FT_Get_Advance(face_, glyph, FT_LOAD_NO_SCALE, &units), glyph);
  return double(units) / face_->units_per_EM;
}

double Typeface::kerning(uint32_t left, uint32_t right) const {
  FT_Vector units{};
  require_glyph(FT_Get_Kerning(face_, left, right, FT_KERNING_UNSCALED, &units), right);
  return double(units.x) / face_->units_per_EM;
}

Bitmap Typeface::render(uint32_t glyph, int pixels_per_em, int largest) {
  const FT_GlyphSlot slot = face_->glyph;
  const FT_Bitmap& drawn = slot->bitmap;  // loading sets its size, before anything is drawn
  for (;; pixels_per_em /= 2) {
    require_glyph(pixels_per_em == 0 || FT_Set_Pixel_Sizes(face_, 0, pixels_per_em), glyph);
    // Without hinting, none of the font's own programs runs.
    require_glyph(FT_Load_Glyph(face_, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP), glyph);
    if (std::max(drawn.width, drawn.rows) <= unsigned(largest - 2)) break;
  }
  require_glyph(FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL), glyph);
  if (drawn.width == 0 || drawn.rows == 0) return {};
  const int width = int(drawn.width) + 2, height = int(drawn.rows) + 2;
  require_glyph(std::max(width, height) > largest, glyph);
  Bitmap bitmap{width,
                height,
                slot->bitmap_left - 1,
                slot->bitmap_top + 1,
                pixels_per_em,
                std::vector<uint8_t>(width * height)};
  for (int y = 0; y < height - 2; y++) {
    std::copy_n(drawn.buffer + y * drawn.pitch, drawn.width, &bitmap.coverage[(y + 1) * width + 1]);
  }
  return bitmap;
}

}  // namespace morph::graphics
