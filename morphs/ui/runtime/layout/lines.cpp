// Inline flow: placing the pieces of each line on its baseline.
#include "layout/breaking.h"
#include "layout/layout.h"
#include "layout/stack.h"
#include "text/word.h"

namespace morph::ui {
namespace {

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

// is_hollow reports whether Chromium gives an inline element no box of its own, but only the
// bounds of what it holds. Those take in the padding of its children.
bool is_hollow(const Box& box) {
  const Style& style = *box.style;
  const auto has_any = [](const Edges& e) {
    return e[kTop] || e[kRight] || e[kBottom] || e[kLeft];
  };
  if (!box.is_inline || has_any(box.chrome) || has_any(box.margin) || style.position != kStatic ||
      style.opacity < 1 || style.background_color.a > 0 || style.background_image ||
      style.outline_width > 0 || !style.box_shadow.empty()) {
    return false;
  }
  const Metrics own = metrics_of(style);
  for (Node* node : box.flow) {
    const Box* child = node->box();
    if (!child || child->style->out_of_flow() || widget_of(*node->box()) == Element::kBreak)
      continue;
    const Metrics its = metrics_of(*child->style);
    if (!child->is_inline || has_any(child->margin) || child->style->vertical_align != kBaseline ||
        its.ascent != own.ascent || its.descent != own.descent) {
      return false;
    }
  }
  return true;
}

// Lines places the lines of one box. While a line is filled, y is measured from its baseline.
// Without kInlines it has no code for inline elements, and there must be none.
template <bool kInlines>
class Lines {
 public:
  Lines(Box& box, const Space& space)
      : box_(box), stack_(box, space), block_(stack_.block), pieces_(pieces_of(box, block_.x)) {}

  float lay_out_all() {
    for (Piece& piece : pieces_) {
      if (is_atomic(piece)) piece.width = lay_out_atomic(*piece.box);
    }
    levels_.push({&box_, metrics_of(*box_.style), 0, {}, -1});
    box_.fragments.reserve((pieces_.size() + 1) / 2);
    for (int start = 0; start < pieces_.size();) {
      const Line line = next_line(pieces_, start, block_.x);
      kInlines&& pieces_[start].kind == Piece::kBlock ? lay_out_row(start, line.end)
                                                      : lay_out_line(start, line);
      start = line.end;
    }
    return stack_.finish();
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

  static bool is_atomic(const Piece& piece) { return kInlines && piece.kind == Piece::kAtomic; }

  float lay_out_atomic(Box& box) {
    box_.needs_height = true;
    box.margin = margins_of(*box.style, block_.x);
    const float width = width_in(box, block_, block_.x - box.margin.along(kX), false);
    lay_out(box, space_in(box, width, block_));
    return width + box.margin.along(kX);
  }

  // The inline elements around some blocks take in their whole row, but paint nothing there.
  void lay_out_row(int start, int end) {
    int solid = start;  // the first block with a height, at whose top those before it lie
    Rect row = Rect::at({box_.chrome[kLeft], 0}, {block_.x, 0});
    for (int i = start; i < end; i++) {
      Box& child = *pieces_[i].box;
      const float top = stack_.add_block(child);
      child.origin = child.origin + levels_.back().offset;
      if (i == solid)
        row.top = row.bottom =
            child.collapses_through ? stack_.next() + levels_.back().baseline : top;
      if (!child.collapses_through) {
        row.bottom = top + child.size.y;
      } else if (i == solid) {
        child.origin.y -= top;
        solid++;
      }
    }
    for (int i = start; i < solid; i++) pieces_[i].box->origin.y += row.top;
    for (int i = 1; i < levels_.size(); i++) {
      bound(box_.fragments.push({levels_[i].box->element(), nullptr, row.moved(levels_[i].offset),
                                 0, 0, false, false, true}));
    }
  }

  // An inline element's box is the bounds of its fragments, or the last if all are empty.
  void bound(const Fragment& fragment) {
    const bool padded = fragment.element->chrome.along(kY) > 0;
    for (Box* box = fragment.element; box == fragment.element || (padded && is_hollow(*box));
         box = box->up) {
      const Rect so_far = Rect::at(box->origin, box->size);
      const Rect bounds =
          fragment.opens && box == fragment.element ? fragment.rect : so_far.unite(fragment.rect);
      box->container = &box_;
      box->origin = bounds.origin();
      box->size = bounds.size();
    }
  }

  void lay_out_line(int start, const Line& line) {
    const int first_fragment = box_.fragments.size();
    int content_end = line.end, spaces = 0;
    while (content_end > start && !pieces_[content_end - 1].is_content()) content_end--;
    for (int i = start; i < content_end; i++) spaces += pieces_[i].is_space();
    reorder(start, content_end);

    const float spare = larger(0, block_.x - round_up(line.width));
    const bool justified = box_.style->text.text_align == kJustify && !line.last && spaces;
    const float gap = justified ? spare / spaces : 0;
    const float left = box_.chrome[kLeft] + snap(spare * box_.style->align_share());
    x_ = left;
    above_ = below_ = -kInfinity;
    occupied_ = has_content_ = false;
    for (Level& level : levels_) enter(level, false);
    for (int i = start; i < line.end; i++) {
      Piece piece = pieces_[i];
      if (piece.kind == Piece::kSpace && (i >= content_end || !has_content_)) continue;
      piece.width = width_at(piece, x_ - left) + (piece.is_space() && i < content_end ? gap : 0);
      add(piece);
    }
    for (const Level& level : levels_) leave(level, false);
    if (line.width > block_.x + kSlack) truncate(first_fragment);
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
    if (!kInlines || level.box == &box_) return;
    const Box& box = *level.box;
    Rect rect = text_rect(level, 0);
    rect.left += opens ? box.margin[kLeft] : 0;
    rect.top -= box.chrome[kTop];
    rect.bottom += box.chrome[kBottom];
    level.fragment = box_.fragments.size();
    box_.fragments.push({level.box->element(), nullptr, rect, 0, 0, opens, false});
  }

  void leave(const Level& level, bool closes) {
    if (!kInlines || level.fragment < 0) return;
    Fragment& fragment = box_.fragments[level.fragment];
    fragment.rect.right =
        larger(fragment.rect.left, x_ + level.offset.x + (closes ? level.box->chrome[kRight] : 0));
    fragment.closes = closes;
  }

  void add(const Piece& piece) {
    Box& box = *piece.box;
    occupied_ =
        occupied_ || piece.width != 0 || piece.is_content() || piece.kind == Piece::kNewline;
    has_content_ = has_content_ || piece.is_content() || piece.is_space();
    if (piece.word) {
      if (piece.kind == Piece::kGlyphs || box.style->text.decorations || levels_.size() > 1) {
        box_.fragments.push({box.element(), piece.word, text_rect(levels_.back(), piece.width),
                             piece.first_glyph, piece.end_glyph, false, false});
      }
    } else if (piece.kind == Piece::kOutOfFlow) {
      box.static_in = &box_;
      box.static_share = {};
      // A block would have started a new line: `static_at.y` counts lines until this one is done.
      box.static_at = box.style->inline_at_heart
                          ? Point{x_, 0}
                          : Point{box_.chrome[kLeft], has_content_ ? 1.0f : 0};
    } else if (kInlines) {
      add_element(piece.kind, box, levels_.back());
    }
    x_ += piece.width;
  }

  void add_element(Piece::Kind kind, Box& box, Level level) {
    const Style& style = *box.style;
    if (kind == Piece::kOpen) {
      box_.needs_height = box_.needs_height || style.position == kRelative;
      const Metrics m = metrics_of(style);
      const float baseline = level.baseline + lowered(style, *level.box->style, m.above, m.below);
      enter(levels_.push({&box, m, baseline, level.offset + relative_offset(style, block_), -1}),
            true);
    } else if (kind == Piece::kClose) {
      leave(levels_.pop(), true);
    } else if (kind == Piece::kAtomic) {
      const float above = box.margin[kTop] + baseline_of(box);
      const float below = box.size.y + box.margin.along(kY) - above;
      const float baseline = level.baseline + lowered(style, *level.box->style, above, below);
      if (style.vertical_align != kToTop && style.vertical_align != kToBottom)
        cover(baseline, above, below);
      place(box, box_, level.offset + box.margin.origin() + Point{x_, baseline - above}, block_);
    } else if (widget_of(box) == Element::kBreak) {
      box_.fragments.push({box.element(), nullptr, text_rect(level, 0), 0, 0, true, true});
    }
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
      if (!is_atomic(pieces_[i])) continue;
      if (box.style->vertical_align == kToTop) below_ = larger(below_, height - above_);
      if (box.style->vertical_align == kToBottom) above_ = larger(above_, height - below_);
    }
    const float top = stack_.next(), height = occupied_ ? above_ + below_ : 0;
    const float baseline = top + above_;
    for (int i = first_fragment; i < box_.fragments.size(); i++) {
      Fragment& f = box_.fragments[i];
      // On a line with no height, it shrinks to its baseline.
      if (kInlines && !occupied_)
        f.rect.top = f.rect.bottom -=
            metrics_of(*f.element->style).descent + f.element->chrome[kBottom];
      f.rect = f.rect.moved({0, occupied_ ? baseline : top});
      if (kInlines && !f.word && (occupied_ || f.opens || !is_hollow(*f.element))) bound(f);
    }
    for (int i = start; i < end; i++) {
      Box& box = *pieces_[i].box;
      if (pieces_[i].kind == Piece::kOutOfFlow) {
        box.static_at.y = top + box.static_at.y * height;
        for (const Box* at = box.up; at->is_inline; at = at->up)
          box.static_at = box.static_at + relative_offset(*at->style, block_);
      }
      if (!is_atomic(pieces_[i])) continue;
      const Keyword align = box.style->vertical_align;
      const float above = box.margin[kTop] + baseline_of(box);
      box.origin.y += align == kToTop ? top + above
                      : align == kToBottom
                          ? top + height - box.size.y - box.margin.along(kY) + above
                          : baseline;
    }
    if (occupied_) stack_.add_line(height, baseline);
  }

  Box& box_;
  Stack stack_;
  const Point block_;
  const Vec<Piece> pieces_;
  Vec<Level> levels_;
  float x_ = 0, above_ = 0, below_ = 0;  // of the line being filled
  bool occupied_ = false;                // it takes room
  bool has_content_ = false;             // it has more than tags so far
};

}  // namespace

float lay_out_lines(Box& box, const Space& space) { return Lines<true>(box, space).lay_out_all(); }

float lay_out_text(Box& box, const Space& space) { return Lines<false>(box, space).lay_out_all(); }

}  // namespace morph::ui
