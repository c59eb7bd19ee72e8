#include "layout/breaking.h"

#include "layout/layout.h"

namespace morph::ui {
namespace {

// Breaker finds the end of one line. CSS says which words go on it, but not which of the tags and
// spaces that lie at the break. Those are dealt out as Chromium does it.
class Breaker {
 public:
  Breaker(const Vec<Piece>& pieces, int start, float room)
      : pieces_(pieces), start_(start), room_(room) {}

  Line fill() {
    float x = 0;
    bool has_content = false;
    for (int i = start_;; i++) {
      // Only text that wraps is checked as it comes. What else is too wide shows at the next thing.
      if (ends_paragraph(i)) return fits(x) ? last_line(i) : overflow(i);
      const Piece& piece = pieces_[i];
      if (piece.kind == Piece::kSpace && !has_content) continue;
      if (!fits(x) && (piece.kind == Piece::kAtomic || starts_text(i))) {
        if (!piece.word || is_text(past_spaces(i))) return overflow(i);
        i = past_spaces(i) - 1;
        continue;
      }
      x = past(i, x);
      has_content = has_content || !piece.is_mark();
      if (piece.hangs()) {
        if (!fits(x)) return trail(i + 1);
        best_ = {i + 1, true};
      } else if (piece.word && !fits(x) && piece.box->style->wraps()) {
        return overflow(i + 1, true);
      }
      if (may_end(i, has_content) && fits(x)) best_ = {i + 1, false};
    }
  }

  Line shortest() const { return trail(first_break()); }

 private:
  bool fits(float x) const { return x <= room_ + kSlack; }
  bool is(int i, Piece::Kind kind) const { return i < pieces_.size() && pieces_[i].kind == kind; }
  bool is_text(int i) const { return i < pieces_.size() && pieces_[i].word; }
  bool starts_text(int i) const { return is_text(i) && (i == start_ || !is_text(i - 1)); }
  bool ends_paragraph(int i) const {
    return i == pieces_.size() || is(i, Piece::kNewline) || is(i, Piece::kBlock);
  }

  // past moves x over a piece. Each text takes whole units of layout, and so does an indent.
  float past(int i, float x) const {
    x += width_at(pieces_[i], x);
    return (is_text(i) && !is_text(i + 1)) || i + 1 == indent_end_ ? round_up(x) : x;
  }

  // What is out of flow shares the break before it, which is spent if it starts the line.
  bool may_end(int i, bool has_content) const {
    return pieces_[i].breaks_after &&
           (has_content || (pieces_[i].is_mark() && !is(start_, Piece::kOutOfFlow)));
  }

  int past_spaces(int i) const {
    while (is_text(i) && pieces_[i].hangs()) i++;
    return i;
  }

  int before_start_tags(int i) const {
    while (i - 1 > start_ && is(i - 1, Piece::kOpen)) i--;
    return i;
  }

  int first_break() const {
    bool has_content = false;
    int i = start_;
    for (; !ends_paragraph(i); i++) {
      const Piece& piece = pieces_[i];
      has_content = has_content || !(piece.is_mark() || piece.kind == Piece::kSpace);
      if (has_content && piece.hangs()) return past_spaces(i);
      if (may_end(i, has_content)) return i + 1;
    }
    return i;
  }

  // overflow ends a line whose pieces up to `seen` are too wide: at the last break that fits, or
  // else at the first that there is.
  Line overflow(int seen, bool in_text = false) const {
    const bool at_space = !in_text && is(seen, Piece::kSpace) && pieces_[seen].hangs();
    if (!in_text && !at_space) seen = past_spaces(seen);
    if (best_.end > 0) return best_.at_space ? trail(best_.end) : take_back(best_.end, seen);
    const int first = first_break();
    if (first < seen) return take_back(first, seen);
    return trail(at_space ? before_start_tags(seen) : first);
  }

  // trail lets the spaces and tags that follow a break stay on the line, however wide it gets.
  // Start tags stay only if something of their element does.
  Line trail(int end) const {
    for (int i = end; !ends_paragraph(i); i++) {
      if (is(i, Piece::kOpen)) continue;
      const bool leads_text = is(i, Piece::kSpace) && is_text(i + 1);
      if (leads_text || !(is(i, Piece::kClose) || pieces_[i].hangs())) return line_to(end, false);
      end = i + 1;
    }
    while (is(end, Piece::kOpen)) end++;
    return last_line(end);
  }

  // take_back returns to a break. Of the pieces since, spaces and whole empty elements stay.
  Line take_back(int end, int seen) const {
    for (int i = end, depth = 0; i < seen; i++) {
      const int word = past_spaces(i);
      if (word > i && word < seen && is_text(word)) return trail(before_start_tags(i));
      if (is(i, Piece::kOpen)) {
        depth++;
      } else if (is(i, Piece::kClose)) {
        depth -= depth > 0;
      } else if (word > i) {
        i = word - 1;
      } else {
        break;
      }
      if (depth == 0) end = i + 1;
    }
    return line_to(end, end == pieces_.size());
  }

  // A forced break takes with it the end tags that follow.
  Line last_line(int end) const {
    if (is(end, Piece::kNewline)) {
      for (end++; is(end, Piece::kClose);) end++;
    }
    return line_to(end, true);
  }

  Line line_to(int end, bool last) const {
    float x = 0, trailing = 0;
    float kept = 0;  // of the trailing spaces, which count at the end of a paragraph if they fit
    bool has_content = false;
    for (int i = start_; i < end; i++) {
      const Piece& piece = pieces_[i];
      if (piece.kind == Piece::kSpace && !has_content) continue;
      const float width = past(i, x) - x;
      x += width;
      has_content = has_content || !piece.is_mark();
      if (piece.is_space() || piece.hangs()) {
        trailing += width;
        if (piece.kind != Piece::kSpace) kept = trailing;
      } else if (piece.is_content()) {
        trailing = kept = 0;
      }
    }
    return {end, x - trailing + (last ? clamp(room_ - x + trailing, 0, kept) : 0), last};
  }

  const Vec<Piece>& pieces_;
  const int start_;
  const float room_;
  const int indent_end_ = past_spaces(start_);
  struct {
    int end;
    bool at_space;  // which hangs, and so may the tags after it
  } best_ = {};
};

// Words follows the lines of a min-content width. Chromium measures the words of one text together,
// and so adds the tags that trail the last word to the widest.
class Words {
 public:
  // widen returns what a line makes of the widest word so far.
  float widen(const Vec<Piece>& pieces, int at, const Line& line) {
    for (; at < line.end && pieces[at].is_mark() && pieces[at].width == 0; at++) widest_ = 0;
    const int start = at;
    float word = 0;
    for (; at < line.end && pieces[at].word; at++)
      word += pieces[at].hangs() ? 0 : pieces[at].width;
    word = round_up(word);
    const float widest = widest_ = at > start ? larger(widest_, word) : 0;
    if (at < pieces.size() && pieces[at].word) return 0;
    widest_ = 0;
    while (at < pieces.size() && pieces[at].is_mark()) at++;
    const bool ends_word =
        at == pieces.size() || pieces[at].follows_break || pieces[at].kind == Piece::kNewline;
    return ends_word ? line.width - word + widest : 0;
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
  Breaker breaker(pieces, start, room);
  return room == -kInfinity ? breaker.shortest() : breaker.fill();
}

Widths line_widths(Box& box, Heights heights) {
  const Vec<Piece> pieces = pieces_of(box, 0);
  return {widest_line(pieces, &Widths::least, heights.given),
          widest_line(pieces, &Widths::most, heights.given)};
}

}  // namespace morph::ui
