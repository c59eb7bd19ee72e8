#include "layout/pieces.h"

#include "layout/layout.h"
#include "text/unicode.h"
#include "text/word.h"

namespace morph::ui {
namespace {

bool is_blank(const Piece& piece) { return piece.word && piece.word->text == " "; }

// mark_breaks decides where lines may end. Where characters allow a break, the text before it has
// the say. The break comes after any end tags that follow, and before any start tags.
void mark_breaks(const Vec<Piece>& pieces) {
  bool after_space = true;
  for (int i = 0, next = 0, last_open = -1; i < pieces.size(); i++) {
    for (; next <= i || (next < pieces.size() && pieces[next].is_mark()); next++) {
      if (pieces[next].kind == Piece::kOpen) last_open = next;
    }
    const bool allowed = next == pieces.size() || pieces[next].follows_break;
    Piece &piece = pieces[i], &before = pieces[i ? i - 1 : 0];
    const bool wraps = piece.box->style->wraps();
    if (!piece.is_mark()) after_space = is_blank(piece) || !piece.is_content();
    if (piece.word) piece.breaks_after |= wraps && allowed;
    if (piece.word || piece.kind == Piece::kNewline) continue;
    const Style& outer = *piece.box->element()->parent->style;
    if (piece.kind == Piece::kAtomic) {
      piece.breaks_after = outer.wraps();
    } else if (piece.kind == Piece::kOutOfFlow) {
      piece.breaks_after |= before.breaks_after;
    } else if (piece.kind == Piece::kClose) {
      const bool before_space = last_open < i && next < pieces.size() && is_blank(pieces[next]);
      piece.breaks_after |=
          before.breaks_after || (wraps ? before_space && outer.text.white_space != kPreWrap
                                        : outer.wraps() && !after_space && allowed);
      before.breaks_after = false;
    }
  }
}

class Collector {
 public:
  explicit Collector(float base) : base_(base) {}

  Vec<Piece> collect(Box& box) {
    pieces_.reserve(4);
    add_flow(box, box.element() ? *box.element() : *box.owner->element());
    drop_last_space();
    mark_breaks(pieces_);
    return pieces_;
  }

 private:
  void add_flow(Box& box, Element& parent) {
    for (int i = 0; i < box.flow.size(); i++) {
      if (Element* element = box.flow[i]->element()) {
        add_element(*element);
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

  void add_element(Element& element) {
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
      add(Piece::kAtomic, element, 0).follows_break = true;
      after_space_ = false;
      starts_word_ = can_break_ = true;
    }
  }

  // A collapsible space at the end of a paragraph is dropped, even from between tags.
  void drop_last_space() {
    int at = pieces_.size() - 1;
    while (at >= 0 && pieces_[at].is_mark()) at--;
    if (at < 0 || pieces_[at].kind != Piece::kSpace) return;
    for (; at + 1 < pieces_.size(); at++) pieces_[at] = pieces_[at + 1];
    pieces_.pop();
  }

  void end_line(Piece::Kind kind, Element& element) {
    drop_last_space();
    last_space_ = kind == Piece::kBlock ? pieces_.size() : -1;
    add(kind, element, 0).follows_break = kind == Piece::kBlock;
    after_space_ = starts_word_ = can_break_ = true;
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
        add_space(kind, parent);
        after_space_ = false;
      } else if (!after_space_) {
        add_space(Piece::kSpace, parent);
        after_space_ = true;
      } else if (style.wraps() && last_space_ >= 0 && !pieces_[last_space_].box->style->wraps()) {
        pieces_.back().breaks_after = true;  // a space that collapses leaves its break behind
      }
    }
  }

  void add_space(Piece::Kind kind, Element& parent) {
    can_break_ = false;
    add_glyphs(kind, parent, *shape(" ", *parent.style), 0, 1);
    last_space_ = pieces_.size() - 1;
    can_break_ = true;
  }

  void add_word(Str text, Element& parent) {
    const Word& word = *shape(text, *parent.style);
    const int count = word.glyphs.size();
    int first = 0;
    // A word may have begun in the element before.
    if (can_break_) earlier_ = last_ = 0;
    for (int i = 0; i < count && !word.right_to_left; i++) {
      int at = word.glyphs[i].cluster;
      const uint32_t next = word.text.decode(at);
      const bool starts =
          i > 0 ? word.glyphs[i].cluster != word.glyphs[i - 1].cluster && parent.style->wraps()
                : last_ != 0;
      if (starts && breaks_between(earlier_, last_, next)) {
        if (i > 0) add_glyphs(Piece::kGlyphs, parent, word, first, i);
        can_break_ = true;
        first = i;
      }
      if (i == 0 && last_ && !can_break_) kern(next, *parent.style);
      earlier_ = last_;
      last_ = next;
    }
    add_glyphs(Piece::kGlyphs, parent, word, first, count);
    after_space_ = false;
    const char end = text[text.size - 1];
    starts_word_ = !(end & 0x80) && !is_letter(end) && !is_digit(end) && end != '\'';
  }

  // kern closes up a word that goes on in another element, if nothing sets the two parts apart.
  void kern(uint32_t next, const Style& style) {
    int at = pieces_.size() - 1;
    for (; !pieces_[at].word; at--) {
      const Piece& mark = pieces_[at];
      if (mark.kind == Piece::kOutOfFlow || mark.width != 0 ||
          mark.box->style->vertical_align != kBaseline) {
        return;
      }
    }
    const Inherited& before = pieces_[at].box->style->text;
    if (before.font != style.text.font || before.font_size != style.text.font_size) return;
    const auto width_of = [&](uint32_t first, uint32_t second) {
      Buffer text;
      text.encode(first);
      if (second) text.encode(second);
      float width = 0;
      for (const Glyph& glyph : shape(text.str(), style)->glyphs) width += advance_of(glyph, style);
      return width;
    };
    pieces_[at].width += width_of(last_, next) - width_of(last_, 0) - width_of(next, 0);
  }

  void add_glyphs(Piece::Kind kind, Element& parent, const Word& word, int first, int end) {
    float width = 0;
    for (int i = first; i < end; i++) width += advance_of(word.glyphs[i], *parent.style);
    pieces_.push({kind, can_break_, false, width, &parent, &word, first, end});
    can_break_ = false;
  }

  Piece& add(Piece::Kind kind, Box& box, float width) {
    return pieces_.push({kind, false, false, width, &box, nullptr, 0, 0});
  }

  const float base_;
  uint32_t earlier_ = 0, last_ = 0;  // the two characters before
  Vec<Piece> pieces_;
  int last_space_ = -1;  // or block, since the last newline
  bool after_space_ = true, starts_word_ = true, can_break_ = true;
};

}  // namespace

Vec<Piece> pieces_of(Box& box, float base) { return Collector(base).collect(box); }

}  // namespace morph::ui
