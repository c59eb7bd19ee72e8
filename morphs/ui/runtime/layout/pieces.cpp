#include "layout/pieces.h"

#include <locale.h>
#include <wctype.h>

#include "layout/layout.h"
#include "text/word.h"

namespace morph::ui {
namespace {

bool is_ideograph(uint32_t c) {
  return (c >= 0x3040 && c < 0xA000) || (c >= 0xAC00 && c < 0xD7A4) ||
         (c >= 0x20000 && c < 0x40000);
}

// breaks_between reports whether a line may end inside a word, between two characters.
bool breaks_between(uint32_t earlier, uint32_t last, uint32_t next) {
  if (next < 0x80 && !is_letter(next) && !is_digit(next) && next != '(') return false;
  if (next == '(' && last > ' ' && last < 0x80 && std::strchr(",.:;!%)", last)) return true;
  if (last == '-') return !is_digit(next) || is_letter(earlier) || is_digit(earlier);
  if (last == '?' || last == 0x2013 || last == 0x2014 || next == 0x2014 || last == 0x200B)
    return true;
  const bool closes = (next >= 0x3001 && next <= 0x3002) || (next >= 0xFF01 && next <= 0xFF1F);
  return !closes && (is_ideograph(next) || is_ideograph(last) || last == 0x3001 || last == 0x3002);
}

Str transformed(Str word, Keyword transform, bool starts_word) {
  if (transform == kNone) return word;
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (!unicode) fail("text-transform needs the C.UTF-8 locale");
  Buffer out;
  for (int at = 0; at < word.size;) {
    const uint32_t c = word.decode(at);
    const bool upper = transform == kUppercase || (transform == kCapitalize && starts_word);
    if (upper && c == U'ß') {
      out << "SS";
    } else {
      out.encode(upper                     ? towupper_l(c, unicode)
                 : transform == kLowercase ? towlower_l(c, unicode)
                                           : c);
    }
    starts_word = !iswalnum_l(c, unicode) && c != '\'' && c != U'’' && c != '_';
  }
  return out.str();
}

class Collector {
 public:
  explicit Collector(float base) : base_(base) {}

  Vec<Piece> collect(Box& box) {
    pieces_.reserve(4);
    add_flow(box, box.element() ? *box.element() : *box.owner->element());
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
      add_newline(element);
    } else if (style.out_of_flow()) {
      pieces_.push({Piece::kOutOfFlow, can_break_, 0, &element, nullptr, 0, 0});
    } else if (element.is_inline) {
      element.chrome = chrome_of(style, base_);
      element.margin = margins_of(style, base_);
      add(Piece::kOpen, element, element.chrome[kLeft] + element.margin[kLeft]);
      add_flow(element, element);
      add(Piece::kClose, element, element.chrome[kRight] + element.margin[kRight]);
    } else {
      can_break_ = can_break_ || parent.style->wraps();
      add(Piece::kAtomic, element, 0);
      can_break_ = parent.style->wraps();
      after_space_ = false;
    }
  }

  void add_newline(Element& element) {
    can_break_ = false;
    add(Piece::kNewline, element, 0);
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
        add_newline(parent);
      } else if (style.keeps_spaces()) {
        if (c == '\r') continue;
        const Piece::Kind kind = c == '\t'       ? Piece::kTab
                                 : style.wraps() ? Piece::kKeptSpace
                                                 : Piece::kGlyphs;
        add_glyphs(kind, parent, *shape(" ", style), 0, 1);
        after_space_ = false;
        can_break_ = style.wraps();
      } else {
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

  // A break falls before content, and before the start tags that lead up to it.
  Piece& add(Piece::Kind kind, Box& box, float width) {
    if (pieces_.push({kind, false, width, &box, nullptr, 0, 0}).is_content() && can_break_) {
      int at = pieces_.size() - 1;
      while (at > 0 && pieces_[at - 1].kind == Piece::kOpen) at--;
      pieces_[at].may_start_line = true;
      can_break_ = false;
    }
    return pieces_.back();
  }

  const float base_;
  uint32_t earlier_ = 0, last_ = 0;  // the two characters before
  Vec<Piece> pieces_;
  bool after_space_ = true, starts_word_ = true, can_break_ = false;
};

}  // namespace

Vec<Piece> pieces_of(Box& box, float base) { return Collector(base).collect(box); }

}  // namespace morph::ui
