// Inline content as a flat list of pieces, ready to be broken into lines.
#pragma once

#include "tree/node.h"

namespace morph::ui {

struct Piece {
  enum Kind : uint8_t {
    kGlyphs,
    kSpace,      // it vanishes at the end of a line
    kKeptSpace,  // it hangs over the end of a line
    kTab,
    kOpen,
    kClose,
    kAtomic,
    kBlock,  // in an inline element
    kOutOfFlow,
    kNewline,
  } kind;
  bool follows_break;  // its first character may start a line, whatever the styles say
  bool breaks_after;   // a line may end with it
  float width;
  Box* box;  // the element that it is, or that its text is in
  const Word* word;
  int first_glyph, end_glyph;

  bool is_space() const { return kind == kSpace || kind == kKeptSpace; }
  bool is_content() const { return kind == kGlyphs || kind == kAtomic || kind == kTab; }
  // A mark stands between characters, which do not see it.
  bool is_mark() const { return kind == kOpen || kind == kClose || kind == kOutOfFlow; }
  bool hangs() const { return (is_space() || kind == kTab) && box->style->wraps(); }
};

// pieces_of collapses white space and shapes the text of a box's lines. Atomic pieces and blocks
// have no width yet. Percentages are of `base`.
Vec<Piece> pieces_of(Box& box, float base);

}  // namespace morph::ui
