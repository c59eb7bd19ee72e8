// Flexbox, after section 9 of CSS Flexible Box Layout.
#include "layout/layout.h"
#include "paint/picture.h"

namespace morph::ui {
namespace {

// share_of gives the part of the spare room that goes before something, on an axis that may flip.
float share_of(Keyword align, bool flipped) {
  if (align == kCenter) return 0.5f;
  if (align == kStart || align == kSelfStart || align == kToLeft) return flipped;
  if (align == kEnd || align == kSelfEnd || align == kToRight) return !flipped;
  return align == kFlexEnd;
}

// Spacing is how spare room is dealt out: before the first of some things, and between each two.
struct Spacing {
  float first, between;
};

Spacing spacing_of(Keyword how, float spare, int count, bool flipped) {
  if (how != kSpaceBetween && how != kSpaceAround && how != kSpaceEvenly)
    return {spare * share_of(how, flipped), 0};
  if (how == kSpaceBetween) return {0, count > 1 && spare > 0 ? spare / (count - 1) : 0};
  if (spare < 0) return {flipped ? spare : 0, 0};
  const float between = spare / (count + (how == kSpaceEvenly));
  return {how == kSpaceAround ? between / 2 : between, between};
}

Keyword alignment_of(const Style& item, const Style& container) {
  const Keyword align = item.align_self == kAuto ? container.align_items : item.align_self;
  return align == kNormal ? kStretch : align;
}

// A column has no right end to go to.
Keyword justification_of(const Style& style) {
  return style.justify_content == kToRight && style.main_axis() == kY ? kStart
                                                                      : style.justify_content;
}

int auto_margins(const Style& style, Axis axis) {
  return style.margin[start_of(axis)].is_auto() + style.margin[end_of(axis)].is_auto();
}

struct FlexItem {
  Box* box;
  Keyword align;
  bool stretches, definite, frozen;
  float base, main, cross;  // the flex base size, and the sizes so far
  Limits limits;            // on the main axis

  float outer(Axis axis, float size) const { return size + box->margin.along(axis); }
};

struct FlexLine {
  FlexItem *first, *last;
  float main, cross, ascent;

  FlexItem* begin() const { return first; }
  FlexItem* end() const { return last + 1; }
  int count() const { return static_cast<int>(end() - begin()); }
};

class Flex {
 public:
  Flex(Box& box, Point block)
      : box_(box),
        style_(*box.style),
        block_(block),
        main_(style_.main_axis()),
        cross_(other(main_)) {
    for (const Axis axis : kAxes)
      gap_[axis] = known_or(style_.gap[axis].of(known_or(block[axis], 0)), 0);
  }

  float lay_out_all(const Space& space) {
    collect();
    const float chrome = box_.chrome.along(kY);
    const auto height_for = [&](float content) {
      return space.height_for(content + chrome) - chrome;
    };
    inner_.x = block_.x;
    const float longest = break_lines(main_ == kX ? inner_.x : height_for(kInfinity));
    if (main_ == kY) inner_.y = height_for(longest);
    float across = -gap_[cross_];
    for (FlexLine& line : lines_) {
      flex(line);
      size_across(line);
      across += line.cross + gap_[cross_];
    }
    across = larger(across, 0);
    if (main_ == kX) inner_.y = height_for(across);
    place_lines(across);
    place_out_of_flow();
    return main_ == kX ? across : longest;
  }

  Widths widths(float tallest) {
    if (main_ == kY) return column_widths(tallest);
    collect();
    Widths all = {0, 0};
    float widest = 0;
    for (const FlexItem& item : items_) {
      const Style& style = *item.box->style;
      const Widths own = outer_widths(*item.box, block_.y);
      // An item that cannot flex towards its content's size counts with the size that it has.
      const auto counted = [&](float wanted) {
        const float base = item.outer(kX, item.base);
        const bool stuck = base > wanted ? style.flex_shrink == 0 : style.flex_grow == 0;
        return (stuck && item.definite ? item.outer(kX, item.main) : wanted) +
               (&item == items_.begin() ? 0 : gap_.x);
      };
      all = {all.least + counted(own.least), all.most + counted(own.most)};
      widest = larger(widest, own.least);
    }
    return {larger(0, style_.flex_wrap == kNowrap ? all.least : widest), larger(0, all.most)};
  }

 private:
  Widths column_widths(float tallest) {
    Widths all = {0, 0};
    for (Node* node : box_.flow) {
      if (node->box()->style->out_of_flow()) continue;
      const Widths own = outer_widths(*node->box(), block_.y);
      all = {larger(all.least, own.least), larger(all.most, own.most)};
    }
    if (style_.flex_wrap == kNowrap) return all;
    finding_width_ = true;
    collect();
    // That has laid the items out, which their ancestors must now do again.
    for (Box* at = &box_; at; at = at->up) at->forget_layout();
    break_lines(known_or(block_.y, tallest));
    all.most = lines_.empty() ? 0 : -gap_.x;
    for (const FlexLine& line : lines_) {
      float widest = 0;
      for (const FlexItem& item : line)
        widest = larger(widest, outer_widths(*item.box, block_.y).most);
      all.most += widest + gap_.x;
    }
    return all;
  }

  void collect() {
    items_.reserve(box_.flow.size());
    for (Node* node : box_.flow) {
      Box& box = *node->box();
      const Style& style = *box.style;
      if (style.out_of_flow()) continue;
      FlexItem& item = items_.push({});
      item.box = &box;
      box.margin = margins_of(style, block_.x);
      item.align = alignment_of(style, style_);
      item.stretches =
          item.align == kStretch && style.size[cross_].is_auto() && !auto_margins(style, cross_);
      const bool fills = item.stretches && style_.flex_wrap == kNowrap;
      box.stretched_to = fills && main_ == kX ? block_.y - box.margin.along(kY) : kUnknown;
      if (finding_width_) {
        item.cross = outer_widths(box, block_.y).most - box.margin.along(kX);
      } else if (main_ == kY) {
        item.cross = width_in(box, block_, block_.x - box.margin.along(kX), fills);
      }
      find_base_size(item);
    }
  }

  // follows_height reports whether an item of a column is an image whose width is left to its
  // ratio.
  bool follows_height(const FlexItem& item) const {
    return known(ratio_of(*item.box)) && !known(item.box->style->size[kX].of(block_.x)) &&
           !(item.stretches && style_.flex_wrap == kNowrap);
  }

  // content_size gives what an item's content asks for on the main axis.
  Widths content_size(const FlexItem& item) {
    Box& box = *item.box;
    if (main_ == kY) {
      float width = item.cross;
      if (follows_height(item) && !finding_width_) {
        width =
            limits_of(box, kX, block_)
                .apply(box.element()->picture->size.x + chrome_of(*box.style, block_.x).along(kX));
      }
      // A column still wraps at its own height.
      const float most = box.style->is_wrapping_column()
                             ? space_in(box, width, block_).height_for(kInfinity)
                             : kInfinity;
      const float height = measure(box, {width, kUnknown, 0, most, block_.x, most == kInfinity});
      return {height, height};
    }
    return content_widths(box, block_);
  }

  void find_base_size(FlexItem& item) {
    Box& box = *item.box;
    const Style& style = *box.style;
    const float room = block_.x - box.margin.along(kX);
    const float given = resolve(box, style.size[main_], main_, block_, room);
    item.base =
        style.flex_basis.is_auto() ? given : resolve(box, style.flex_basis, main_, block_, room);
    item.definite = known(item.base);
    if (!item.definite) item.base = content_size(item).most;
    item.limits = limits_of(box, main_, block_, room);
    const bool can_be_less = style.flex_shrink != 0 || !(item.base >= given);
    if (style.min_size[main_].is_auto() && !box.scrolls() && can_be_less) {
      const bool squeezes =
          widget_of(box) == Element::kField && main_ == kX && style.size[kX].relative;
      const float content =
          squeezes ? 0 : smaller(content_size(item).least, known_or(given, kInfinity));
      item.limits.least = larger(item.limits.least, smaller(content, item.limits.most));
    }
    item.main = item.limits.apply(item.base);
  }

  // break_lines returns the length of the longest.
  float break_lines(float room) {
    float longest = 0;
    for (FlexItem& item : items_) {
      const float size = item.outer(main_, item.main);
      if (lines_.empty() ||
          (style_.flex_wrap != kNowrap && lines_.back().main + gap_[main_] + size > room)) {
        lines_.push({&item, &item, size, 0, 0});
      } else {
        lines_.back().last = &item;
        lines_.back().main += gap_[main_] + size;
      }
    }
    for (const FlexLine& line : lines_) longest = larger(longest, line.main);
    return longest;
  }

  float spare_in(const FlexLine& line, bool from_bases) const {
    double spare = inner_[main_] - gap_[main_] * (line.count() - 1);
    for (const FlexItem& item : line)
      spare -= item.outer(main_, from_bases && !item.frozen ? item.base : item.main);
    return static_cast<float>(spare);
  }

  // flex resolves the flexible lengths of a line. Each round freezes at least one item.
  void flex(const FlexLine& line) {
    const bool grows = line.main < inner_[main_];
    const auto factor = [&](const FlexItem& item) {
      return grows ? item.box->style->flex_grow : item.box->style->flex_shrink;
    };
    const auto weight = [&](const FlexItem& item) {
      return factor(item) *
             (grows ? 1 : item.base - chrome_of(*item.box->style, block_.x).along(main_));
    };
    for (FlexItem& item : line)
      item.frozen = factor(item) <= 0 || (grows ? item.base > item.main : item.base < item.main);
    const float at_first = spare_in(line, true);
    for (;;) {
      double factors = 0, weights = 0, excess = 0;
      for (const FlexItem& item : line) {
        if (!item.frozen) factors += factor(item), weights += weight(item);
      }
      if (factors == 0) return;
      double spare = spare_in(line, true);
      if (factors < 1 && fabs(at_first * factors) < fabs(spare)) spare = at_first * factors;
      const auto wanted = [&](const FlexItem& item) {
        return roundf((item.base + (weights > 0 ? spare * weight(item) / weights : 0)) * 64) / 64;
      };
      for (FlexItem& item : line) {
        if (item.frozen) continue;
        item.main = item.limits.apply(wanted(item));
        excess += item.main - wanted(item);
      }
      for (FlexItem& item : line) {
        item.frozen = item.frozen || !((item.main - wanted(item)) * excess <= 0) || excess == 0;
      }
    }
  }

  bool on_baseline(const FlexItem& item) const {
    return item.align == kBaseline && !auto_margins(*item.box->style, cross_);
  }

  static float baseline_of(const Box& box) { return known_or(box.first_baseline, box.size.y); }

  // ascent_of measures to an item's baseline from the start of the cross axis.
  float ascent_of(const FlexItem& item) const {
    const Box& box = *item.box;
    const float ascent = main_ == kX ? box.margin[kTop] + baseline_of(box) : box.margin[kLeft];
    return style_.flex_wrap == kWrapReverse ? item.outer(cross_, item.cross) - ascent : ascent;
  }

  void size_across(FlexLine& line) {
    float descent = -kInfinity;
    line.ascent = -kInfinity;
    for (FlexItem& item : line) {
      Box& box = *item.box;
      if (main_ == kX) {
        const Space space = space_in(box, item.main, block_);
        const bool unneeded = item.stretches && style_.flex_wrap == kNowrap && known(block_.y);
        item.cross = known(space.height) ? space.height : unneeded ? 0 : measure(box, space);
        if (on_baseline(item)) lay_out(box, space);
      } else if (follows_height(item)) {
        const Edges chrome = chrome_of(*box.style, block_.x);
        item.cross = limits_of(box, kX, block_)
                         .apply((item.main - chrome.along(kY)) * ratio_of(box) + chrome.along(kX));
      }
      const float outer = item.outer(cross_, item.cross);
      line.cross = larger(line.cross, outer);
      if (!on_baseline(item)) continue;
      line.ascent = larger(line.ascent, ascent_of(item));
      descent = larger(descent, outer - ascent_of(item));
    }
    line.cross = larger(line.cross, line.ascent + descent);
  }

  void place_lines(float across) {
    const Keyword how = style_.align_content;
    const float spare = inner_[cross_] - across;
    const bool single = style_.flex_wrap == kNowrap, flipped = style_.flex_wrap == kWrapReverse;
    const Spacing spacing = single ? Spacing{0, 0} : spacing_of(how, spare, lines_.size(), flipped);
    float at = spacing.first;
    for (FlexLine& line : lines_) {
      if (single) line.cross = inner_[cross_];
      if (!single && (how == kNormal || how == kStretch) && spare > 0)
        line.cross += spare / lines_.size();
      place_line(line, at);
      at += line.cross + gap_[cross_] + spacing.between;
    }
    if (lines_.empty()) return;
    const FlexLine& top = flipped ? lines_.back() : lines_[0];
    const FlexItem* leader = style_.is_reversed() ? top.last : top.first;
    for (const FlexItem& item : top) {
      if (main_ == kX && on_baseline(item)) leader = &item;
    }
    const Box& box = *leader->box;
    box_.first_baseline = box_.last_baseline =
        box.origin.y - relative_offset(*box.style, block_).y + baseline_of(box);
  }

  void lay_out_item(FlexItem& item, float line_cross) {
    Box& box = *item.box;
    const bool definite = known(block_.y) || item.definite;
    if (item.stretches) {
      item.cross =
          limits_of(box, cross_, block_).apply(snap(line_cross - box.margin.along(cross_)));
    } else if (main_ == kY && !follows_height(item)) {
      // Its width is found again, now that it has a height and its line a width.
      box.stretched_to = definite ? item.main : kUnknown;
      item.cross = width_in(box, block_, line_cross - box.margin.along(kX), false);
      box.stretched_to = kUnknown;
    }
    if (main_ == kY) {
      lay_out(box, {item.cross, item.main, 0, kInfinity, block_.x, definite});
    } else {
      lay_out(box, item.stretches ? Space{item.main, item.cross, 0, kInfinity, block_.x}
                                  : space_in(box, item.main, block_));
    }
  }

  void give_auto_margins(Box& box, Axis axis, float each) {
    if (box.style->margin[start_of(axis)].is_auto()) box.margin[start_of(axis)] = each;
    if (box.style->margin[end_of(axis)].is_auto()) box.margin[end_of(axis)] = each;
  }

  // Positions are found from the start of each axis, and then mirrored if it runs backwards.
  void place_line(const FlexLine& line, float line_at) {
    const bool reversed = style_.is_reversed(), flipped = style_.flex_wrap == kWrapReverse;
    const float spare = spare_in(line, false);
    int autos = 0;
    for (const FlexItem& item : line)
      autos += spare > 0 ? auto_margins(*item.box->style, main_) : 0;
    const Spacing spacing =
        spacing_of(justification_of(style_), autos ? 0 : spare, line.count(), reversed);
    double at = spacing.first;
    for (FlexItem& item : line) {
      Box& box = *item.box;
      lay_out_item(item, line.cross);
      if (autos) give_auto_margins(box, main_, spare / autos);
      float room = line.cross - item.outer(cross_, box.size[cross_]);
      float offset =
          on_baseline(item) ? line.ascent - ascent_of(item) : room * share_of(item.align, flipped);
      if (const int across = auto_margins(*box.style, cross_)) {
        give_auto_margins(box, cross_, larger(room, 0) / across);
        offset = flipped ? smaller(room, 0) : 0;
      }
      const float length = item.outer(main_, item.main),
                  breadth = item.outer(cross_, box.size[cross_]);
      Point corner;
      corner[main_] = snap(reversed ? inner_[main_] - at - length : at);
      corner[cross_] =
          snap(flipped ? inner_[cross_] - line_at - offset - breadth : line_at + offset);
      place(box, box_, box_.chrome.origin() + corner + box.margin.origin(), block_);
      at += length + gap_[main_] + spacing.between;
    }
  }

  // An out-of-flow child's static position is where it would be as the only item.
  void place_out_of_flow() {
    const bool reversed = style_.is_reversed(), flipped = style_.flex_wrap == kWrapReverse;
    for (Node* node : box_.flow) {
      Box& box = *node->box();
      if (!box.style->out_of_flow()) continue;
      const float along = spacing_of(justification_of(style_), 1, 1, reversed).first;
      const Keyword align = alignment_of(*box.style, style_);
      const float across = share_of(align == kBaseline ? kStart : align, flipped);
      box.static_share[main_] = reversed ? 1 - along : along;
      box.static_share[cross_] = flipped ? 1 - across : across;
      box.static_in = &box_;
      box.static_at = box_.chrome.origin() +
                      Point{inner_.x * box.static_share.x, inner_.y * box.static_share.y};
    }
  }

  Box& box_;
  const Style& style_;
  Point block_;  // what percentages refer to
  const Axis main_, cross_;
  Point gap_, inner_;
  bool finding_width_ = false;  // of a column that wraps, where each item has the width it wants
  Vec<FlexItem> items_;
  Vec<FlexLine> lines_;
};

}  // namespace

float lay_out_flex(Box& box, const Space& space) {
  box.needs_height = true;
  return Flex(box, inner_block(box, space)).lay_out_all(space);
}

Widths flex_widths(Box& box, Heights heights) {
  return Flex(box, {kUnknown, heights.given}).widths(heights.most);
}

}  // namespace morph::ui
