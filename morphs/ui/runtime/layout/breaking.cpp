#include "layout/breaking.h"

#include "layout/layout.h"

namespace morph::ui {
namespace {

bool is_empty_element(const Vec<Piece>& pieces, int at) {
  return pieces[at].kind == Piece::kOpen && pieces[at + 1].kind == Piece::kClose;
}

// Bare start tags and a space are not left at the end of a line that could end before them.
bool opens_with_space(const Vec<Piece>& pieces, int from, int to) {
  int at = from;
  while (pieces[at].kind == Piece::kOpen && pieces[at].width == 0) at++;
  return at > from && at + 1 == to && pieces[at].kind == Piece::kSpace;
}

// Start tags that lead to no text stay with a word that overflows.
bool may_break_at(const Vec<Piece>& pieces, int at, bool overflows) {
  if (!pieces[at].may_start_line || !overflows) return pieces[at].may_start_line;
  int next = at;
  while (pieces[next].kind == Piece::kOpen) next++;
  return pieces[next].kind != Piece::kBlock && pieces[next].kind != Piece::kNewline &&
         !(pieces[next].kind == Piece::kSpace && pieces[at - 1].kind == Piece::kGlyphs);
}

// Words follows the lines of a min-content width. Chromium measures the words of one text together,
// and so adds the end tags after the last word to the widest, unless a space follows those tags.
class Words {
 public:
  // widen returns what a line makes of the widest word so far.
  float widen(const Vec<Piece>& pieces, int at, const Line& line) {
    const auto is = [&](Piece::Kind kind) { return at < line.end && pieces[at].kind == kind; };
    for (; is(Piece::kOpen) && pieces[at].width == 0; at++) widest_ = 0;
    float word = 0, tags = 0;
    for (; is(Piece::kGlyphs); at++) word += pieces[at].width;
    const int word_end = at;
    while (is(Piece::kSpace) || is(Piece::kKeptSpace)) at++;
    const float widest = widest_ = larger(widest_, word);
    if (at == line.end) return 0;
    widest_ = 0;
    const bool spaced = at > word_end;
    for (; is(Piece::kClose); at++) tags += pieces[at].width;
    for (; at < line.end; at++) {
      if (pieces[at].is_content() || (pieces[at].is_space() && !spaced && !line.last)) return 0;
    }
    return word > 0 ? widest + tags : 0;
  }

 private:
  float widest_ = 0;
};

float widest_line(const Vec<Piece>& pieces, float Widths::* which, float height) {
  for (Piece& piece : pieces) {
    if (piece.kind == Piece::kAtomic || piece.kind == Piece::kBlock)
      piece.width = outer_widths(*piece.box, height).*which;
  }
  const bool narrowest = which == &Widths::least;
  Words words;
  float widest = 0;
  for (int start = 0; start < pieces.size();) {
    const Line line = next_line(pieces, start, narrowest ? -kInfinity : kInfinity);
    widest = larger(widest, larger(line.width, narrowest ? words.widen(pieces, start, line) : 0));
    start = line.end;
  }
  return round_up(widest);
}

}  // namespace

float width_at(const Piece& piece, float x) {
  if (piece.kind != Piece::kTab || piece.width <= 0) return piece.width;
  const float stop = 8 * piece.width, rest = stop - fmodf(x, stop);
  return rest < piece.width / 2 ? rest + stop : rest;
}

Line next_line(const Vec<Piece>& pieces, int start, float room) {
  if (pieces[start].kind == Piece::kBlock) {
    Line row = {start, 0, true};
    for (; row.end < pieces.size() && pieces[row.end].kind == Piece::kBlock; row.end++)
      row.width = larger(row.width, pieces[row.end].width);
    return row;
  }
  Line fits = {start, 0, false};
  float x = 0, trailing = 0;
  float kept = 0;     // of the trailing spaces, which count at the end of a paragraph if they fit
  float excused = 0;  // of the tags that stay on the line, whether they fit or not
  bool has_content = false;
  for (int i = start;; i++) {
    const bool stops = i == pieces.size() || pieces[i].kind == Piece::kBlock;
    const bool ends = stops || pieces[i].kind == Piece::kNewline;
    const bool is_empty = !ends && has_content && is_empty_element(pieces, i);
    if (ends ||
        (has_content && !is_empty && may_break_at(pieces, i, x - trailing > room + kSlack))) {
      if (x - trailing - excused > room + kSlack && fits.end > start) return fits;
      if (ends || fits.end == start || !opens_with_space(pieces, fits.end, i))
        fits = {i, x - trailing + (ends ? clamp(room - x + trailing, 0, kept) : 0), ends};
      // What follows a space that does not fit starts the next line, even if it takes no room.
      if (!ends && x > room + kSlack) return fits;
    }
    if (stops) return fits;
    if (ends) {
      fits.end++;
      while (fits.end < pieces.size() && pieces[fits.end].kind == Piece::kClose)
        fits.width += pieces[fits.end++].width;
      return fits;
    }
    const Piece& piece = pieces[i];
    if (piece.kind == Piece::kSpace && !has_content) continue;
    x += width_at(piece, x);
    if (is_empty && (piece.may_start_line || i + 2 == pieces.size())) {
      excused += piece.width + pieces[++i].width;
      x += pieces[i].width;
    }
    if (piece.kind == Piece::kClose && trailing > 0) excused += piece.width;
    if (piece.is_content()) trailing = kept = excused = 0;
    if (piece.is_space()) trailing += piece.width;
    if (piece.kind == Piece::kKeptSpace) kept += piece.width;
    has_content = has_content || piece.is_content() || piece.kind == Piece::kKeptSpace;
  }
}

Widths line_widths(Box& box, Heights heights) {
  const Vec<Piece> pieces = pieces_of(box, 0);
  return {widest_line(pieces, &Widths::least, heights.given),
          widest_line(pieces, &Widths::most, heights.given)};
}

}  // namespace morph::ui
