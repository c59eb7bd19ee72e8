#include "text.h"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "../formats/typeface.h"
#include "../load.h"

namespace morph::graphics {

struct Font {
  std::unique_ptr<Typeface> typeface;
  std::string path;
  uint64_t serial;  // unlike its address, never that of a later font
};

namespace {

// Larger text is stretched from glyphs of this many pixels to the em.
constexpr int kLargestEm = 512;

// Atlas is one texture with the glyphs of all fonts, packed in rows. When it is full it starts
// anew.
class Atlas {
 public:
  // Tile is where a glyph lies around the pen, in ems, and in the texture.
  struct Tile {
    Rectangle area, uv;
    bool blank;
  };

  Atlas() {
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    constexpr GLint kWhiteWithCoverage[] = {GL_ONE, GL_ONE, GL_ONE, GL_RED};
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, kWhiteWithCoverage);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, kSide, kSide, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
  }

  GLuint texture() const { return texture_; }

  Tile find(Batch& batch, const Font& font, uint32_t glyph, int pixels_per_em) {
    const uint64_t key = font.serial << 32 | uint64_t{glyph} << 16 | pixels_per_em;
    if (const auto found = tiles_.find(key); found != tiles_.end()) return found->second;
    const Tile tile = place(batch, font.typeface->render(glyph, pixels_per_em, kSide));
    return tiles_[key] = tile;
  }

 private:
  static constexpr int kSide = 2048;

  Tile place(Batch& batch, const Bitmap& bitmap) {
    if (bitmap.coverage.empty()) return {{}, {}, true};
    if (x_ + bitmap.width > kSide) {
      x_ = 0;
      y_ = rows_end_;
    }
    if (y_ + bitmap.height > kSide) {
      batch.flush();  // it still refers to the old tiles
      tiles_.clear();
      x_ = y_ = rows_end_ = 0;
    }
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x_, y_, bitmap.width, bitmap.height, GL_RED, GL_UNSIGNED_BYTE,
                    bitmap.coverage.data());
    // A tile ends in the middle of its border, so that filtering reaches no neighbour.
    const Point texel{x_ + 0.5, y_ + 0.5}, corner{bitmap.left + 0.5, bitmap.top - 0.5};
    const double width = bitmap.width - 1, height = bitmap.height - 1;
    const double em = 1.0 / bitmap.pixels_per_em, unit = 1.0 / kSide;
    x_ += bitmap.width;
    rows_end_ = std::max(rows_end_, y_ + bitmap.height);
    return {{corner * em, (corner + Point{width, -height}) * em},
            {texel * unit, (texel + Point{width, height}) * unit},
            false};
  }

  GLuint texture_ = 0;
  int x_ = 0, y_ = 0, rows_end_ = 0;
  std::unordered_map<uint64_t, Tile> tiles_;
};

// take_character removes the first character of some UTF-8. Bytes that are none give U+FFFD.
char32_t take_character(std::string_view& text) {
  constexpr char32_t kReplacement = 0xFFFD, kLeast[] = {0, 0x80, 0x800, 0x10000};
  const unsigned char lead = text.front();
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC0 || lead >= 0xF8) return kReplacement;
  const int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
  char32_t character = lead & (0x3F >> more);
  for (int i = 0; i < more; i++, text.remove_prefix(1)) {
    if (text.empty() || (text.front() & 0xC0) != 0x80) return kReplacement;
    character = character << 6 | (text.front() & 0x3F);
  }
  return character < kLeast[more] ? kReplacement : character;
}

struct Line {
  struct Placed {
    uint32_t glyph;
    double x;
  };
  std::vector<Placed> glyphs;
  double width = 0;
};

// take_line removes the first line of a text, and lays it out.
Line take_line(std::string_view& text, const Typeface& typeface) {
  constexpr char32_t kByteOrderMark = 0xFEFF;
  constexpr int kTabSpaces = 4;
  Line line;
  for (char32_t character; !text.empty() && (character = take_character(text)) != '\n';) {
    if (character == '\r' || character == kByteOrderMark) continue;
    const uint32_t glyph = typeface.glyph(character == '\t' ? ' ' : character);
    if (!line.glyphs.empty()) line.width += typeface.kerning(line.glyphs.back().glyph, glyph);
    line.glyphs.push_back({glyph, line.width});
    line.width += typeface.advance(glyph) * (character == '\t' ? kTabSpaces : 1);
  }
  return line;
}

void draw_lines(Batch& batch, const Text& text, const Affine& to_pixels) {
  static Atlas atlas;
  const Font& font = *text.font;
  const double em = std::max(to_pixels.x.length(), to_pixels.y.length());
  if (!std::isfinite(em)) return;
  const int pixels_per_em = int(std::clamp<double>(std::round(em), 1, kLargestEm));
  const bool upright = to_pixels.x.y == 0 && to_pixels.y.x == 0;
  batch.paint(atlas.texture(), text.color);
  double baseline = 0;
  for (std::string_view rest = view_of(text.text); !rest.empty();) {
    const Line line = take_line(rest, *font.typeface);
    for (const auto [glyph, x] : line.glyphs) {
      const Atlas::Tile tile = atlas.find(batch, font, glyph, pixels_per_em);
      if (tile.blank) continue;
      Point pen = to_pixels({x - line.width * text.alignment / 2, baseline});
      if (upright) pen = {std::round(pen.x), std::round(pen.y)};  // on whole pixels it is sharp
      batch.quad({to_pixels.x, to_pixels.y, pen}, tile.area, tile.uv);
    }
    baseline -= font.typeface->line_height();
  }
}

}  // namespace

void draw_text(Batch& batch, const Text& text, const Affine& to_pixels) {
  if (text.text.size == 0) return;
  if (!text.font) refuse("the text of " + quoted(view_of(text.entity->name)) + " has no font");
  try {
    draw_lines(batch, text, to_pixels);
  } catch (const BadFile& bad) {
    refuse_file(text.font->path, bad.reason);
  }
}

extern "C" Font* morph_graphics_font_load(const String* path) {
  static std::atomic<uint64_t> loaded;
  auto typeface =
      load(*path, [](std::string bytes) { return std::make_unique<Typeface>(std::move(bytes)); });
  constexpr size_t kFreeTypeOverhead = 64 << 10;
  const size_t bytes = typeface->file_size() + kFreeTypeOverhead;
  return make_handle<Font>(bytes, std::move(typeface), std::string(view_of(*path)), loaded++);
}

}  // namespace morph::graphics
