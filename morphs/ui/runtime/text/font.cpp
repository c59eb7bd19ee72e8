#include "text/font.h"

#include <cairo-ft.h>
#include <fontconfig/fontconfig.h>
#include <hb-ot.h>
#include <strings.h>

#include <initializer_list>

namespace morph::ui {
namespace {

const FcChar8* fc_text(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

const char* text_in(FcPattern* pattern, const char* key, int index = 0) {
  FcChar8* text = nullptr;
  FcPatternGetString(pattern, key, index, &text);
  return reinterpret_cast<const char*>(text);
}

// best_match returns fontconfig's choice. With a code point, it prefers the fonts that have it.
FcPattern* best_match(const char* family, float weight, bool italic, uint32_t code_point = 0) {
  FcPattern* wanted = FcPatternCreate();
  FcPatternAddString(wanted, FC_FAMILY, fc_text(family));
  // Between a regular and a bold, CSS takes the first up to 500 and the second from there on.
  const int rounded = weight > 500 && weight < 700    ? 700
                      : weight > 400 && weight <= 500 ? 400
                      : weight < 400 && weight >= 200 ? 200
                                                      : static_cast<int>(weight);
  FcPatternAddInteger(wanted, FC_WEIGHT, FcWeightFromOpenType(rounded));
  FcPatternAddInteger(wanted, FC_SLANT, italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  if (code_point) {
    FcCharSet* characters = FcCharSetCreate();
    FcCharSetAddChar(characters, code_point);
    FcPatternAddCharSet(wanted, FC_CHARSET, characters);
    FcCharSetDestroy(characters);
  }
  FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FcResult result;
  FcPattern* found = FcFontMatch(nullptr, wanted, &result);
  FcPatternDestroy(wanted);
  if (!found) fail("no font is installed; on Debian, install fonts-dejavu-core");
  return found;
}

// table_entry reads a signed 16-bit field of an OpenType table.
float table_entry(hb_face_t* face, const char* tag, unsigned offset) {
  hb_blob_t* table = hb_face_reference_table(face, hb_tag_from_string(tag, 4));
  unsigned size = 0;
  const auto* bytes = reinterpret_cast<const uint8_t*>(hb_blob_get_data(table, &size));
  const float value =
      offset + 2 <= size ? static_cast<int16_t>(bytes[offset] << 8 | bytes[offset + 1]) : 0;
  hb_blob_destroy(table);
  return value;
}

// open_font takes over a pattern. A file is opened once for each weight and slant, since fontconfig
// has cairo make up those that a family lacks.
const Font* open_font(FcPattern* pattern, float weight, bool italic) {
  static Vec<const Font*> fonts;
  const auto index_in = [](FcPattern* p) {
    int index = 0;
    FcPatternGetInteger(p, FC_INDEX, 0, &index);
    return index;
  };
  const char* file = text_in(pattern, FC_FILE);
  for (const Font* font : fonts) {
    if (Str(text_in(font->pattern, FC_FILE)) == file &&
        index_in(font->pattern) == index_in(pattern) && font->weight == weight &&
        font->italic == italic) {
      FcPatternDestroy(pattern);
      return font;
    }
  }
  hb_face_t* face = hb_face_create(hb_blob_create_from_file(file), index_in(pattern));
  hb_font_t* shaper = hb_font_create(face);
  const float units = hb_face_get_upem(face);
  hb_font_extents_t line;
  hb_font_get_h_extents(shaper, &line);
  hb_codepoint_t x = 0;
  hb_glyph_extents_t x_extents = {};
  hb_font_get_nominal_glyph(shaper, 'x', &x);
  hb_font_get_glyph_extents(shaper, x, &x_extents);
  const float widest = table_entry(face, "head", 40) - table_entry(face, "head", 36);
  return fonts.push(make<Font>(pattern, shaper, units, line.ascender / units,
                               -line.descender / units, line.line_gap / units,
                               x_extents.y_bearing / units, table_entry(face, "OS/2", 2) / units,
                               widest / units, weight, italic, nullptr));
}

// try_family returns null unless the family is installed or is a generic one.
const Font* try_family(Str family, float weight, bool italic) {
  const bool generic = family == "serif" || family == "sans-serif" || family == "monospace" ||
                       family == "system-ui" || family == "cursive" || family == "fantasy";
  const char* name = family.c_str();
  FcPattern* found = best_match(name, weight, italic);
  for (int i = 0; const char* own = text_in(found, FC_FAMILY, i); i++) {
    if (generic || strcasecmp(own, name) == 0) return open_font(found, weight, italic);
  }
  FcPatternDestroy(found);
  return nullptr;
}

bool has_glyph(const Font& font, uint32_t code_point) {
  hb_codepoint_t glyph;
  return hb_font_get_nominal_glyph(font.shaper, code_point, &glyph);
}

// covered reports whether any installed font has a code point. Asking fontconfig for each of the
// thousands that none has would take seconds.
bool covered(uint32_t code_point) {
  const FcFontSet* all = FcConfigGetFonts(nullptr, FcSetSystem);
  for (int i = 0; all && i < all->nfont; i++) {
    FcCharSet* characters = nullptr;
    FcPatternGetCharSet(all->fonts[i], FC_CHARSET, 0, &characters);
    if (characters && FcCharSetHasChar(characters, code_point)) return true;
  }
  return false;
}

}  // namespace

const Font* find_font(const Json* families, float weight, bool italic) {
  struct Choice {
    uint64_t families;
    float weight;
    bool italic;
    const Font* font;
  };
  static Vec<Choice> choices;
  static const Json kNoFamilies;
  uint64_t key = 0;
  for (const Json& family : families ? *families : kNoFamilies) key = mix(key, family.text.hash());
  weight = roundf(weight / 100) * 100;
  for (const Choice& choice : choices) {
    if (choice.families == key && choice.weight == weight && choice.italic == italic)
      return choice.font;
  }
  const Font* font = nullptr;
  for (const Json& family : families ? *families : kNoFamilies) {
    if (!font) font = try_family(family.text, weight, italic);
  }
  return choices.push({key, weight, italic, font ? font : try_family("sans-serif", weight, italic)})
      .font;
}

const Font* font_for(const Font& font, uint32_t code_point) {
  struct Fallback {
    const Font *of, *font;
  };
  static Vec<Fallback> fallbacks;
  if (code_point < 0x80 || has_glyph(font, code_point)) return &font;
  for (const Fallback fallback : fallbacks) {
    if (fallback.of == &font && has_glyph(*fallback.font, code_point)) return fallback.font;
  }
  if (!covered(code_point)) return &font;
  const Font* found = open_font(best_match("sans-serif", font.weight, font.italic, code_point),
                                font.weight, font.italic);
  return has_glyph(*found, code_point) ? fallbacks.push({&font, found}).font : &font;
}

cairo_font_face_t* painter_of(const Font& font) {
  if (!font.painter) {
    for (const char* key : {FC_HINT_STYLE, FC_HINTING, FC_RGBA, FC_PIXEL_SIZE})
      FcPatternDel(font.pattern, key);
    FcPatternAddBool(font.pattern, FC_HINTING, FcFalse);
    FcPatternAddInteger(font.pattern, FC_RGBA, FC_RGBA_NONE);
    font.painter = cairo_ft_font_face_create_for_pattern(font.pattern);
  }
  return font.painter;
}

Metrics metrics_of(const Style& style) {
  const Font& font = *style.text.font;
  const float size = style.text.font_size;
  const float ascent = roundf(font.ascent * size), descent = roundf(font.descent * size);
  const Length& wanted = style.text.line_height;
  const auto nearest = [](float length) { return snap(length + 1.0f / 128); };
  const float height = wanted.keyword == kNormal   ? ascent + descent + roundf(font.line_gap * size)
                       : wanted.keyword == kFactor ? snap(wanted.px * nearest(size) + 1e-4f)
                                                   : nearest(wanted.px);
  const float above = ascent + floorf((height - ascent - descent) / 2);
  return {ascent, descent, above, height - above};
}

}  // namespace morph::ui
