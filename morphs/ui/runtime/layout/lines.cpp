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

// Lines places the lines of one box. While a line is filled, y is measured from the baseline of
// the innermost open element, and what it holds is moved into place as it closes.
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
    levels_.push({&box_, metrics_of(*box_.style), {}, {}, 0});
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
  // Run is what an element has on the line, and how far that reaches from its baseline.
  struct Run {
    int first_piece, end_piece, first_fragment, end_fragment;
    float above, below;
    Keyword align;
  };

  // Level is the box itself, or an inline element that is open.
  struct Level {
    Box* box;
    Metrics metrics;
    Point offset;  // from relative positioning
    Run run;
    int first_pinned;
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
    float baseline = 0;  // Chromium moves blocks with no height as it would the text around them
    for (int i = 1; i < levels_.size(); i++) {
      const Metrics &m = levels_[i].metrics, &line = levels_[0].metrics;
      const Style& style = *levels_[i].box->style;
      baseline += style.vertical_align == kToTop ? m.above - line.above
                  : style.vertical_align == kToBottom
                      ? line.below - m.below
                      : lowered(style, *levels_[i - 1].box->style, m.above, m.below);
    }
    for (int i = start; i < end; i++) {
      Box& child = *pieces_[i].box;
      const float top = stack_.add_block(child);
      child.origin = child.origin + levels_.back().offset;
      if (i == solid)
        row.top = row.bottom = child.collapses_through ? stack_.next() + baseline : top;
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
      const Rect bounds = Rect::at(box->origin, box->size).unite(fragment.rect);
      box->container = &box_;
      box->origin = bounds.origin();
      box->size = bounds.size();
    }
  }

  void lay_out_line(int start, const Line& line) {
    const int first_fragment = box_.fragments.size();
    int content_end = line.end, spaces = 0;
    while (content_end > start && !pieces_[content_end - 1].is_content()) content_end--;
    int kept_end = line.end;
    while (kept_end > content_end && pieces_[kept_end - 1].kind != Piece::kKeptSpace) kept_end--;
    for (int i = start; i < content_end; i++) spaces += pieces_[i].is_space();
    reorder(start, content_end);

    const float spare = larger(0, block_.x - round_up(line.width));
    const bool justified = box_.style->text.text_align == kJustify && !line.last && spaces;
    const float gap = justified ? spare / spaces : 0;
    const float left = box_.chrome[kLeft] + snap(spare * box_.style->align_share());
    x_ = left;
    occupied_ = has_content_ = has_boxes_ = false;
    at_ = start;
    for (Level& level : levels_) enter(level, false);
    for (; at_ < line.end; at_++) {
      Piece piece = pieces_[at_];
      if (piece.kind == Piece::kSpace && (at_ >= kept_end || !has_content_)) continue;
      piece.width = width_at(piece, x_ - left) + (piece.is_space() && at_ < content_end ? gap : 0);
      add(piece);
    }
    for (int i = levels_.size() - 1; kInlines && i > 0; i--) leave(i, false);
    if (kInlines) align_pinned(levels_[0]);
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

  Rect text_rect(const Level& level, float width) const {
    return Rect{x_, -level.metrics.ascent, x_ + width, level.metrics.descent}.moved(level.offset);
  }

  void enter(Level& level, bool opens) {
    const Box& box = *level.box;
    const Metrics& m = level.metrics;
    level.run = {at_, 0, box_.fragments.size(), 0, m.above, m.below, box.style->vertical_align};
    level.first_pinned = pinned_.size();
    if (!kInlines || level.box == &box_) return;
    Rect rect = text_rect(level, 0);
    rect.left += opens ? box.margin[kLeft] : 0;
    rect.top -= box.chrome[kTop];
    rect.bottom += box.chrome[kBottom];
    box_.fragments.push({level.box->element(), nullptr, rect, 0, 0, opens, false});
  }

  void leave(int depth, bool closes) {
    Level& level = levels_[depth];
    Run& run = level.run;
    Fragment& fragment = box_.fragments[run.first_fragment];
    fragment.rect.right =
        larger(fragment.rect.left, x_ + level.offset.x + (closes ? level.box->chrome[kRight] : 0));
    fragment.closes = closes;
    bool is_empty = &fragment == &box_.fragments.back();
    const bool is_absent = is_empty && !(fragment.opens && closes) && is_hollow(*level.box);
    for (int i = run.first_piece; is_empty && i < at_; i++)
      is_empty = pieces_[i].kind != Piece::kOutOfFlow;
    has_boxes_ = has_boxes_ || (is_empty && closes && !is_absent);
    // With neither a box nor content on this line, it has only its height, and nothing to move.
    if (is_absent) box_.fragments.pop();
    if (is_absent && is_empty) run.align = kBaseline;
    run.end_piece = at_;
    run.end_fragment = box_.fragments.size();
    if (is_pinned(run)) align_pinned(level);
    align(run, *level.box->style, levels_[depth - 1]);
  }

  static bool is_pinned(const Run& run) { return run.align == kToTop || run.align == kToBottom; }

  void align(const Run& run, const Style& style, Level& parent) {
    if (is_pinned(run)) return void(pinned_.push(run));
    const bool moves = run.align != kBaseline;
    lower(run, moves ? lowered(style, *parent.box->style, run.above, run.below) : 0, parent.run);
  }

  // align_pinned puts runs at the top or bottom of a level, which grows to hold the tallest.
  void align_pinned(Level& level) {
    Run& all = level.run;
    const float above = all.above, below = all.below;
    for (int i = level.first_pinned; i < pinned_.size(); i++) {
      const float height = pinned_[i].above + pinned_[i].below;
      if (height <= all.above + all.below) continue;
      all.above = pinned_[i].align == kToTop ? above : height - below;
      all.below = height - all.above;
    }
    while (pinned_.size() > level.first_pinned) {
      const Run run = pinned_.pop();
      lower(run, run.align == kToTop ? run.above - all.above : all.below - run.below, all);
    }
  }

  void lower(const Run& run, float by, Run& within) {
    within.above = larger(within.above, run.above - by);
    within.below = larger(within.below, run.below + by);
    if (by == 0) return;
    for (int i = run.first_fragment; i < run.end_fragment; i++)
      box_.fragments[i].rect = box_.fragments[i].rect.moved({0, by});
    for (int i = run.first_piece; i < run.end_piece; i++) {
      if (is_atomic(pieces_[i])) pieces_[i].box->origin.y += by;
    }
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
                          : Point{box_.chrome[kLeft], has_content_ || has_boxes_ ? 1.0f : 0};
    } else if (kInlines) {
      add_element(piece.kind, box);
    }
    x_ += piece.width;
  }

  void add_element(Piece::Kind kind, Box& box) {
    const Style& style = *box.style;
    Level& level = levels_.back();
    if (kind == Piece::kOpen || widget_of(box) == Element::kBreak) {
      box.container = &box_;
      box.origin = box.size = {};
    }
    if (kind == Piece::kOpen) {
      box_.needs_height = box_.needs_height || style.position == kRelative;
      const Point offset = level.offset + relative_offset(style, block_);
      enter(levels_.push({&box, metrics_of(style), offset, {}, 0}), true);
    } else if (kind == Piece::kClose) {
      leave(levels_.size() - 1, true);
      levels_.pop();
    } else if (kind == Piece::kAtomic) {
      const float above = box.margin[kTop] + baseline_of(box);
      const float below = box.size.y + box.margin.along(kY) - above;
      place(box, box_, level.offset + box.margin.origin() + Point{x_, -above}, block_);
      align({at_, at_ + 1, 0, 0, above, below, style.vertical_align}, style, level);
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
    const Run& all = levels_[0].run;
    const float top = stack_.next(), height = occupied_ ? all.above + all.below : 0;
    const float baseline = top + all.above;
    for (int i = first_fragment; i < box_.fragments.size(); i++) {
      Fragment& f = box_.fragments[i];
      // On a line with no height, it shrinks to its baseline.
      if (kInlines && !occupied_)
        f.rect.top = f.rect.bottom -=
            metrics_of(*f.element->style).descent + f.element->chrome[kBottom];
      f.rect = f.rect.moved({0, occupied_ ? baseline : top});
      if (kInlines && !f.word) bound(f);
    }
    for (int i = start; i < end; i++) {
      Box& box = *pieces_[i].box;
      if (pieces_[i].kind == Piece::kOutOfFlow) {
        box.static_at.y = top + box.static_at.y * height;
        for (const Box* at = box.up; at->is_inline; at = at->up)
          box.static_at = box.static_at + relative_offset(*at->style, block_);
      }
      if (is_atomic(pieces_[i])) box.origin.y += baseline;
    }
    if (occupied_) stack_.add_line(height, baseline);
  }

  Box& box_;
  Stack stack_;
  const Point block_;
  const Vec<Piece> pieces_;
  Vec<Level> levels_;

  // Of the line being filled:
  Vec<Run> pinned_;  // those that wait for its top and bottom to be known
  int at_ = 0;       // the piece
  float x_ = 0;
  bool occupied_ = false;     // it takes room
  bool has_content_ = false;  // it has more than tags so far
  bool has_boxes_ = false;    // it has an empty element so far
};

}  // namespace

float lay_out_lines(Box& box, const Space& space) { return Lines<true>(box, space).lay_out_all(); }

float lay_out_text(Box& box, const Space& space) { return Lines<false>(box, space).lay_out_all(); }

}  // namespace morph::ui
