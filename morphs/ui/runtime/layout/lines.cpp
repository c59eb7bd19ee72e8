// Inline flow: breaking pieces into lines, and placing them on their baselines.
#include "layout/layout.h"
#include "layout/pieces.h"
#include "text/word.h"

namespace morph::ui {
namespace {

constexpr float kUnit = 1.0f / 64;

float round_up(float width) { return ceilf(width * 64 - 0.01f) / 64; }

// width_at is a piece's width where the line has come to x. Tab stops are eight spaces apart.
float width_at(const Piece& piece, float x) {
  if (piece.kind != Piece::kTab || piece.width <= 0) return piece.width;
  const float stop = 8 * piece.width, rest = stop - fmodf(x, stop);
  return rest < piece.width / 2 ? rest + stop : rest;
}

struct Line {
  int end;
  float width;  // without the spaces at its end
  bool last;    // of a paragraph
};

// next_line takes as many pieces as fit, and at least up to the first place where it can break.
Line next_line(const Vec<Piece>& pieces, int start, float room) {
  Line fits = {start, 0, false};
  float x = 0, trailing = 0;
  float excused = 0;  // end tags after a space stay on the line, whether they fit or not
  bool has_content = false;
  for (int i = start;; i++) {
    const bool ends = i == pieces.size() || pieces[i].kind == Piece::kNewline;
    if (ends || (pieces[i].may_start_line && has_content)) {
      if (x - trailing - excused > room + kUnit && fits.end > start) return fits;
      fits = {i, x - trailing, ends};
    }
    if (ends) {
      if (i < pieces.size()) fits.end++;
      while (fits.end < pieces.size() && pieces[fits.end].kind == Piece::kClose)
        fits.width += pieces[fits.end++].width;
      return fits;
    }
    const Piece& piece = pieces[i];
    const bool hangs =
        piece.kind == Piece::kSpace || (piece.kind == Piece::kKeptSpace && room != kInfinity);
    x += width_at(piece, x);
    excused = piece.is_content()
                  ? 0
                  : excused + (piece.kind == Piece::kClose && trailing > 0 ? piece.width : 0);
    trailing = hangs ? trailing + piece.width : piece.is_content() ? 0 : trailing;
    has_content = has_content || piece.is_content() || piece.kind == Piece::kKeptSpace ||
                  (piece.kind != Piece::kSpace && piece.width != 0);
  }
}

float widest_line(const Vec<Piece>& pieces, float room) {
  float widest = 0;
  for (Line line = {}; line.end < pieces.size();) {
    line = next_line(pieces, line.end, room);
    widest = larger(widest, line.width);
  }
  return round_up(widest);
}

// baseline_of gives the distance from the top of an atomic inline to what sits on the baseline.
float baseline_of(Box& box) {
  const Element::Widget widget = widget_of(box);
  const bool hidden = box.scrolls() && widget == Element::kPlain && !box.style->is_flex();
  const float own = hidden                 ? kUnknown
                    : box.style->is_flex() ? box.first_baseline
                                           : box.last_baseline;
  if (known(own) && box.style->is_flex() && box.scrolls()) return clamp(own, 0, box.size.y);
  return known_or(
      own, box.size.y + (widget == Element::kButton ? -box.chrome[kBottom] : box.margin[kBottom]));
}

// lowered gives how far vertical-align puts a box's baseline below its parent's.
float lowered(const Style& style, const Style& parent, float above, float below) {
  const float em = parent.text.font_size;
  switch (style.vertical_align) {
    case kSub:
      return snap(em / 5) + 1;
    case kSuper:
      return -snap(em / 3) - 1;
    case kMiddle:
      return snap((above - below - ceilf(parent.text.font->x_height * em)) / 2);
    default:
      return 0;
  }
}

// Lines places the lines of one box. While a line is filled, y is measured from its baseline.
class Lines {
 public:
  Lines(Box& box, Point block) : box_(box), block_(block), pieces_(pieces_of(box, block.x)) {}

  float lay_out_all() {
    for (Piece& piece : pieces_) {
      if (piece.kind == Piece::kAtomic) piece.width = lay_out_atomic(*piece.box);
    }
    levels_.push({&box_, metrics_of(*box_.style), 0, {}, -1});
    box_.fragments.reserve((pieces_.size() + 1) / 2);
    for (int start = 0; start < pieces_.size();) {
      const Line line = next_line(pieces_, start, block_.x);
      lay_out_line(start, line);
      start = line.end;
    }
    return height_;
  }

 private:
  // Level is the box itself, or an inline element that is open.
  struct Level {
    Box* box;
    Metrics metrics;
    float baseline;
    Point offset;  // from relative positioning
    int fragment;
  };

  float lay_out_atomic(Box& box) {
    box_.needs_height = true;
    box.margin = margins_of(*box.style, block_.x);
    const float width = width_in(box, block_, block_.x - box.margin.along(kX), false);
    lay_out(box, space_in(box, width, block_));
    return width + box.margin.along(kX);
  }

  void lay_out_line(int start, const Line& line) {
    const int first_fragment = box_.fragments.size();
    int content_end = line.end, spaces = 0;
    while (content_end > start && !pieces_[content_end - 1].is_content()) content_end--;
    for (int i = start; i < content_end; i++) spaces += pieces_[i].is_space();
    reorder(start, content_end);

    const float spare = larger(0, block_.x - round_up(line.width));
    const Keyword align = box_.style->text.text_align;
    const float gap = align == kJustify && !line.last && spaces ? spare / spaces : 0;
    const float left = box_.chrome[kLeft] + (align == kCenter                     ? snap(spare / 2)
                                             : align == kToRight || align == kEnd ? spare
                                                                                  : 0);
    x_ = left;
    above_ = below_ = -kInfinity;
    occupied_ = false;
    for (Level& level : levels_) enter(level, false);
    for (int i = start; i < line.end; i++) {
      Piece piece = pieces_[i];
      if (piece.kind == Piece::kSpace && i >= content_end) continue;
      piece.width = width_at(piece, x_ - left) + (piece.is_space() && i < content_end ? gap : 0);
      add(piece);
    }
    for (const Level& level : levels_) leave(level, false);
    if (line.width > block_.x + kUnit) truncate(first_fragment);
    finish_line(start, line.end, first_fragment);
  }

  // reorder turns each run of right-to-left words around, with the spaces between them.
  void reorder(int start, int end) {
    const auto backwards = [&](int i) { return pieces_[i].word && pieces_[i].word->right_to_left; };
    for (int first = start; first < end; first++) {
      if (!backwards(first)) continue;
      int last = first;
      for (int i = first; i < end && (backwards(i) || pieces_[i].is_space()); i++) {
        if (backwards(i)) last = i;
      }
      for (int a = first, b = last; a < b; a++, b--) {
        const Piece other = pieces_[a];
        pieces_[a] = pieces_[b];
        pieces_[b] = other;
      }
      first = last;
    }
  }

  void cover(float baseline, float above, float below) {
    above_ = larger(above_, above - baseline);
    below_ = larger(below_, below + baseline);
  }

  Rect text_rect(const Level& level, float width) const {
    const Metrics& m = level.metrics;
    return Rect{x_, level.baseline - m.ascent, x_ + width, level.baseline + m.descent}.moved(
        level.offset);
  }

  void enter(Level& level, bool opens) {
    cover(level.baseline, level.metrics.above, level.metrics.below);
    if (level.box == &box_) return;
    const Box& box = *level.box;
    Rect rect = text_rect(level, 0);
    rect.left += opens ? box.margin[kLeft] : 0;
    rect.top -= box.chrome[kTop];
    rect.bottom += box.chrome[kBottom];
    level.fragment = box_.fragments.size();
    box_.fragments.push({level.box->element(), nullptr, rect, 0, 0, opens, false});
  }

  void leave(const Level& level, bool closes) {
    if (level.fragment < 0) return;
    Fragment& fragment = box_.fragments[level.fragment];
    fragment.rect.right =
        larger(fragment.rect.left, x_ + level.offset.x + (closes ? level.box->chrome[kRight] : 0));
    fragment.closes = closes;
  }

  void add(const Piece& piece) {
    Box& box = *piece.box;
    const Style& style = *box.style;
    const Level level = levels_.back();
    occupied_ =
        occupied_ || piece.width != 0 || piece.is_content() || piece.kind == Piece::kNewline;
    switch (piece.kind) {
      case Piece::kOpen: {
        const Metrics m = metrics_of(style);
        const float baseline = level.baseline + lowered(style, *level.box->style, m.above, m.below);
        enter(levels_.push({&box, m, baseline, level.offset + relative_offset(style, block_), -1}),
              true);
        break;
      }
      case Piece::kClose:
        leave(levels_.pop(), true);
        break;
      case Piece::kAtomic: {
        const float above = box.margin[kTop] + baseline_of(box);
        const float below = box.size.y + box.margin.along(kY) - above;
        const float baseline = level.baseline + lowered(style, *level.box->style, above, below);
        if (style.vertical_align != kToTop && style.vertical_align != kToBottom)
          cover(baseline, above, below);
        place(box, box_, level.offset + box.margin.origin() + Point{x_, baseline - above}, block_);
        break;
      }
      case Piece::kOutOfFlow:
        box.static_in = &box_;
        box.static_share = {};
        // A block would have started a new line: `static_at.y` counts lines until this one is done.
        box.static_at =
            style.inline_at_heart ? Point{x_, 0} : Point{box_.chrome[kLeft], occupied_ ? 1.0f : 0};
        break;
      case Piece::kNewline:
        if (widget_of(box) == Element::kBreak)
          box_.fragments.push({box.element(), nullptr, text_rect(level, 0), 0, 0, true, true});
        break;
      default:
        if (piece.kind == Piece::kGlyphs || style.text.decorations || level.box != &box_) {
          box_.fragments.push({box.element(), piece.word, text_rect(level, piece.width),
                               piece.first_glyph, piece.end_glyph, false, false});
        }
    }
    x_ += piece.width;
  }

  // truncate ends the glyphs of a line that overflows with an ellipsis, if the style asks for it.
  void truncate(int first_fragment) {
    Element& element = box_.element() ? *box_.element() : *box_.owner->element();
    if (element.style->text_overflow != kEllipsis || !element.clips() || element.style->is_flex())
      return;
    const Word* ellipsis = shape("…", *element.style);
    const float width = advance_of(ellipsis->glyphs[0], *element.style);
    const float limit = box_.chrome[kLeft] + block_.x - width;
    x_ = box_.chrome[kLeft];
    for (int i = first_fragment; i < box_.fragments.size(); i++) {
      Fragment& f = box_.fragments[i];
      if (!f.word) continue;
      const int end = f.end_glyph;
      f.rect.right = f.rect.left;
      for (f.end_glyph = f.first_glyph; f.end_glyph < end; f.end_glyph++) {
        const float right =
            f.rect.right + advance_of(f.word->glyphs[f.end_glyph], *f.element->style);
        if (right > limit) break;
        x_ = f.rect.right = right;
      }
    }
    box_.fragments.push({&element, ellipsis, text_rect(levels_[0], width), 0, 1, false, false});
  }

  void finish_line(int start, int end, int first_fragment) {
    for (int i = start; i < end; i++) {
      const Box& box = *pieces_[i].box;
      const float height = box.size.y + box.margin.along(kY);
      if (pieces_[i].kind != Piece::kAtomic) continue;
      if (box.style->vertical_align == kToTop) below_ = larger(below_, height - above_);
      if (box.style->vertical_align == kToBottom) above_ = larger(above_, height - below_);
    }
    const float top = box_.chrome[kTop] + height_, height = occupied_ ? above_ + below_ : 0;
    const float baseline = top + above_;
    for (int i = first_fragment; i < box_.fragments.size(); i++) {
      Fragment& f = box_.fragments[i];
      f.rect = occupied_ ? f.rect.moved({0, baseline}) : Rect{f.rect.left, top, f.rect.right, top};
      if (f.word) continue;
      // An inline element's box is the bounds of its fragments.
      Element& element = *f.element;
      const Rect so_far = Rect::at(element.origin, element.size);
      const Rect bounds = f.opens || (so_far.empty() && !f.rect.empty()) ? f.rect
                          : f.rect.empty()                               ? so_far
                                                                         : f.rect.join(so_far);
      element.container = &box_;
      element.origin = bounds.origin();
      element.size = bounds.size();
    }
    for (int i = start; i < end; i++) {
      Box& box = *pieces_[i].box;
      if (pieces_[i].kind == Piece::kOutOfFlow) box.static_at.y = top + box.static_at.y * height;
      if (pieces_[i].kind != Piece::kAtomic) continue;
      const Keyword align = box.style->vertical_align;
      const float above = box.margin[kTop] + baseline_of(box);
      box.origin.y += align == kToTop ? top + above
                      : align == kToBottom
                          ? top + height - box.size.y - box.margin.along(kY) + above
                          : baseline;
    }
    if (!occupied_) return;
    box_.first_baseline = known_or(box_.first_baseline, baseline);
    box_.last_baseline = baseline;
    height_ += height;
  }

  Box& box_;
  const Point block_;
  const Vec<Piece> pieces_;
  Vec<Level> levels_;
  float height_ = 0;
  float x_ = 0, above_ = 0, below_ = 0;  // of the line being filled
  bool occupied_ = false;
};

}  // namespace

float lay_out_lines(Box& box, const Space& space) {
  return Lines(box, inner_block(box, space)).lay_out_all();
}

Widths line_widths(Box& box) {
  const Vec<Piece> pieces = pieces_of(box, 0);
  const auto with_atomics = [&](float Widths::* which, float room) {
    for (Piece& piece : pieces) {
      if (piece.kind == Piece::kAtomic) piece.width = outer_widths(*piece.box, kUnknown).*which;
    }
    return widest_line(pieces, room);
  };
  return {with_atomics(&Widths::least, -kInfinity), with_atomics(&Widths::most, kInfinity)};
}

}  // namespace morph::ui
