#include "layout/pieces.h"

#include "layout/layout.h"
#include "text/unicode.h"
#include "text/word.h"

namespace morph::ui {
namespace {

class Collector {
 public:
  explicit Collector(float base) : base_(base) {}

  Vec<Piece> collect(Box& box) {
    pieces_.reserve(4);
    add_flow(box, box.element() ? *box.element() : *box.owner->element());
    drop_last_space();
    for (int at = pieces_.size() - 1; at >= 0 && pieces_[at].kind == Piece::kOutOfFlow; at--)
      pieces_[at].may_start_line = box.style->wraps();
    return pieces_;
  }

 private:
  void add_flow(Box& box, Element& parent) {
    for (int i = 0; i < box.flow.size(); i++) {
      if (Element* element = box.flow[i]->element()) {
        add_element(*element, parent);
        continue;
      }
      // Adjacent texts are shaped as one.
      Str text = static_cast<Text*>(box.flow[i])->text;
      for (Buffer joined; i + 1 < box.flow.size() && !box.flow[i + 1]->box(); text = joined.str()) {
        if (joined.str().empty()) joined << text;
        joined << static_cast<Text*>(box.flow[++i])->text;
      }
      add_text(text, parent);
    }
  }

  void add_element(Element& element, Element& parent) {
    const Style& style = *element.style;
    if (element.widget == Element::kBreak) {
      end_line(Piece::kNewline, element);
    } else if (style.out_of_flow()) {
      add(Piece::kOutOfFlow, element, 0);
    } else if (element.is_inline) {
      element.chrome = chrome_of(style, base_);
      element.margin = margins_of(style, base_);
      add(Piece::kOpen, element, element.chrome[kLeft] + element.margin[kLeft]);
      add_flow(element, element);
      add(Piece::kClose, element, element.chrome[kRight] + element.margin[kRight]);
    } else if (is_block_level(element)) {
      end_line(Piece::kBlock, element);
    } else {
      can_break_ = can_break_ || parent.style->wraps();
      add(Piece::kAtomic, element, 0);
      can_break_ = parent.style->wraps();
      after_space_ = false;
      starts_word_ = true;
    }
  }

  // A collapsible space at the end of a paragraph takes no room, even between tags.
  void drop_last_space() {
    int at = pieces_.size() - 1;
    while (at >= 0 && (pieces_[at].kind == Piece::kOpen || pieces_[at].kind == Piece::kClose ||
                       pieces_[at].kind == Piece::kOutOfFlow))
      at--;
    if (at >= 0 && pieces_[at].kind == Piece::kSpace) pieces_[at].width = 0;
  }

  void end_line(Piece::Kind kind, Element& element) {
    drop_last_space();
    can_break_ = false;
    add(kind, element, 0);
    after_space_ = starts_word_ = true;
  }

  void add_text(Str text, Element& parent) {
    const Style& style = *parent.style;
    for (int at = 0; at < text.size;) {
      const int start = at;
      while (at < text.size && !is_space(text[at])) at++;
      if (at > start) {
        add_word(transformed(text.slice(start, at), style.text.text_transform, starts_word_),
                 parent);
        continue;
      }
      const char c = text[at++];
      starts_word_ = true;
      if (c == '\n' && (style.keeps_spaces() || style.text.white_space == kPreLine)) {
        end_line(Piece::kNewline, parent);
      } else if (style.keeps_spaces()) {
        if (c == '\r') continue;
        const Piece::Kind kind = c == '\t'       ? Piece::kTab
                                 : style.wraps() ? Piece::kKeptSpace
                                                 : Piece::kGlyphs;
        add_glyphs(kind, parent, *shape(" ", style), 0, 1);
        after_space_ = false;
        can_break_ = style.wraps();
      } else {
        if (!after_space_ && style.wraps() && pieces_.back().kind == Piece::kOpen) allow_break();
        if (!after_space_) add_glyphs(Piece::kSpace, parent, *shape(" ", style), 0, 1);
        after_space_ = true;
        can_break_ = can_break_ || style.wraps();
      }
    }
  }

  void add_word(Str text, Element& parent) {
    const Word& word = *shape(text, *parent.style);
    const int count = word.glyphs.size();
    int first = 0;
    // A word may have begun in the element before.
    if (after_space_ || can_break_) earlier_ = last_ = 0;
    for (int i = 0; i < count && parent.style->wraps() && !word.right_to_left; i++) {
      int at = word.glyphs[i].cluster;
      const uint32_t next = word.text.decode(at);
      const bool starts = i > 0 ? word.glyphs[i].cluster != word.glyphs[i - 1].cluster : last_ != 0;
      if (starts && breaks_between(earlier_, last_, next)) {
        if (i > 0) add_glyphs(Piece::kGlyphs, parent, word, first, i);
        can_break_ = true;
        first = i;
      }
      earlier_ = last_;
      last_ = next;
    }
    add_glyphs(Piece::kGlyphs, parent, word, first, count);
    after_space_ = false;
    const char end = text[text.size - 1];
    starts_word_ = !(end & 0x80) && !is_letter(end) && !is_digit(end) && end != '\'';
  }

  void add_glyphs(Piece::Kind kind, Element& parent, const Word& word, int first, int end) {
    float width = 0;
    for (int i = first; i < end; i++) width += advance_of(word.glyphs[i], *parent.style);
    Piece& piece = add(kind, parent, width);
    piece.word = &word;
    piece.first_glyph = first;
    piece.end_glyph = end;
  }

  // allow_break lets a line start with the next piece, or the start tags that lead up to it.
  void allow_break() {
    int at = pieces_.size();
    for (int i = at - 1;
         i >= 0 && (pieces_[i].kind == Piece::kOpen || pieces_[i].kind == Piece::kOutOfFlow); i--) {
      if (pieces_[i].kind == Piece::kOpen) at = i;
    }
    (at < pieces_.size() ? pieces_[at].may_start_line : next_may_start_) = true;
    while (at > 0 && pieces_[--at].kind == Piece::kOutOfFlow) pieces_[at].may_start_line = true;
  }

  Piece& add(Piece::Kind kind, Box& box, float width) {
    Piece piece = {kind, false, width, &box, nullptr, 0, 0};
    const bool starts_run =
        kind == Piece::kOutOfFlow && (pieces_.empty() || pieces_.back().kind != kind);
    if (can_break_ && (piece.is_content() || kind == Piece::kOpen || starts_run)) allow_break();
    if (piece.is_content()) can_break_ = false;
    piece.may_start_line = next_may_start_;
    next_may_start_ = false;
    return pieces_.push(piece);
  }

  const float base_;
  uint32_t earlier_ = 0, last_ = 0;  // the two characters before
  Vec<Piece> pieces_;
  bool after_space_ = true, starts_word_ = true, can_break_ = false, next_may_start_ = false;
};

}  // namespace

Vec<Piece> pieces_of(Box& box, float base) { return Collector(base).collect(box); }

}  // namespace morph::ui
