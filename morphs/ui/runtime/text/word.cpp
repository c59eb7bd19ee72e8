#include "text/word.h"

#include <hb.h>

#include "text/unicode.h"

namespace morph::ui {
namespace {

void shape_run(Word& word, const Font& font, int from, int to) {
  static hb_buffer_t* buffer = hb_buffer_create();
  static const hb_feature_t kNoLigatures[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, ~0u}};
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf8(buffer, word.text.data, word.text.size, from, to - from);
  hb_buffer_guess_segment_properties(buffer);
  hb_shape(font.shaper, buffer, kNoLigatures, !word.ligatures);
  word.right_to_left = word.right_to_left || hb_buffer_get_direction(buffer) == HB_DIRECTION_RTL;
  unsigned count = 0;
  const hb_glyph_info_t* info = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* at = hb_buffer_get_glyph_positions(buffer, nullptr);
  if (word.glyphs.empty()) word.glyphs.reserve(count);
  for (unsigned i = 0; i < count; i++) {
    word.glyphs.push({&font,
                      info[i].codepoint,
                      static_cast<int>(info[i].cluster),
                      at[i].x_advance / font.units,
                      {at[i].x_offset / font.units, -at[i].y_offset / font.units}});
  }
}

// shape_runs cuts a word where its font or its direction changes.
void shape_runs(Word& word) {
  const Font* font = word.font;
  hb_direction_t direction = HB_DIRECTION_INVALID;
  int start = 0;
  for (int at = 0, next = 0; at < word.text.size; at = next) {
    const uint32_t code = word.text.decode(next);
    if (joins_previous(code)) continue;
    const Font* own_font = font_for(*word.font, code);
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    const hb_direction_t own = is_digit(code) ? HB_DIRECTION_LTR
                               : script == HB_SCRIPT_COMMON
                                   ? direction
                                   : hb_script_get_horizontal_direction(script);
    if (at > start &&
        (own_font != font || (own != direction && direction != HB_DIRECTION_INVALID))) {
      shape_run(word, *font, start, at);
      start = at;
    }
    font = own_font;
    direction = own;
  }
  shape_run(word, *font, start, word.text.size);
}

}  // namespace

const Word* shape(Str text, const Style& style) {
  // Lines keep the words that they use, so the cache may start afresh at any time.
  constexpr int kCachedBytes = 1 << 18;
  static HashSet<const Word> cache;
  static int64_t cached_bytes;
  const Font* font = style.text.font;
  const bool ligatures = style.text.letter_spacing.px == 0;
  const uint64_t hash = mix(text.hash(), reinterpret_cast<uintptr_t>(font));
  const Word* found = cache.find(hash, [&](const Word& word) {
    return word.font == font && word.ligatures == ligatures && word.text == text;
  });
  if (found) return found;
  if ((cached_bytes += text.size + 8) > kCachedBytes) cache = {}, cached_bytes = 0;
  Word* word = make<Word>(font, (Buffer() << text).str(), ligatures, false, Vec<Glyph>());
  shape_runs(*word);
  cache.add(hash, word);
  return word;
}

}  // namespace morph::ui
