#include <initializer_list>

#include "layout/breaking.h"
#include "text/unicode.h"
#include "text/word.h"

namespace morph::ui {
namespace {

CASE(a_character_is_what_a_reader_counts) {
  for (const Str one : {"a", "e\u0301", "👩‍👩‍👧", "🇳🇴", "👍🏽"}) {
    const Str twice = (Buffer() << one << one).str();
    CHECK(character_end(twice, 0) == one.size && character_start(twice, twice.size) == one.size);
  }
}

CASE(words_break_after_hyphens_and_between_ideographs) {
  CHECK(breaks_between('l', '-', 'k') && breaks_between('4', '-', '0') &&
        breaks_between(0, U'日', U'本'));
  CHECK(!breaks_between(0, '-', '5') && !breaks_between('x', '/', 'y') &&
        !breaks_between(0, U'本', U'。'));
}

CASE(text_transform_knows_more_than_ascii) {
  CHECK(transformed("straße", kUppercase, true) == "STRASSE");
  CHECK(transformed("l'été-ci", kCapitalize, true) == "L'été-Ci");
  CHECK(transformed("été", kCapitalize, false) == "été");
}

// Each letter is a word 10 wide, and each space is 2 wide.
Vec<Piece> pieces_from(Str text) {
  Box* box = make<Box>();
  box->style = make<Style>();
  const Word* word = make<Word>();
  Vec<Piece> pieces;
  for (const char c : text) {
    const Piece::Kind kind = c == ' '    ? Piece::kSpace
                             : c == '\n' ? Piece::kNewline
                                         : Piece::kGlyphs;
    const bool is_text = c != '\n';
    pieces.push({kind, false, c == ' ', c == ' ' ? 2.0f : 10 * is_text, box,
                 is_text ? word : nullptr, 0, 0});
  }
  return pieces;
}

CASE(a_line_takes_what_fits_and_at_least_a_word) {
  const Vec<Piece> pieces = pieces_from("a b cd\ne");
  const auto is = [](Line line, int end, float width, bool last) {
    return line.end == end && line.width == width && line.last == last;
  };
  CHECK(is(next_line(pieces, 0, 22), 4, 22, false));
  CHECK(is(next_line(pieces, 0, 21), 2, 10, false));
  CHECK(is(next_line(pieces, 4, 5), 7, 20, true));
  CHECK(is(next_line(pieces, 0, kInfinity), 7, 44, true));
}

}  // namespace
}  // namespace morph::ui
