// The layout of one box, whatever kind of content it has.
#include <initializer_list>

#include "layout/layout.h"
#include "optional.h"
#include "text/font.h"

namespace morph::ui {
namespace {

void shift_contents(Box& in, float by) {
  for (Fragment& fragment : in.fragments) fragment.rect = fragment.rect.moved({0, by});
  for (Node* node : in.flow) {
    Box* child = node->box();
    if (!child) continue;
    (child->style->out_of_flow() ? child->static_at : child->origin).y += by;
    if (child->is_inline) shift_contents(*child, by);
  }
}

float lay_out_content(Box& box, const Space& space) {
  if (widget_of(box) == Element::kImage) {
    return snap(known_or(inner_block(box, space).x / ratio_of(box), 0));
  }
  if (widget_of(box) == Element::kField) {
    const Metrics metrics = metrics_of(*box.style);
    // An input's line is never shorter than its font, and a height of its own drops its leading.
    const Length& height = box.style->size[kY];
    const float line = metrics.above + metrics.below;
    const bool tight =
        height.relative || height.px > line || line < metrics.ascent + metrics.descent;
    box.first_baseline = box.last_baseline =
        box.chrome[kTop] + (tight ? metrics.ascent : metrics.above);
    return tight ? metrics.ascent + metrics.descent : line;
  }
  if (box.style->is_flex()) return features.lay_out_flex(box, space);
  return (box.has_lines ? features.lay_out_lines : lay_out_blocks)(box, space);
}

// content_share is the part of a box's spare height that goes above its content.
float content_share(Box& box) {
  const Keyword align = box.style->align_content;
  if (widget_of(box) == Element::kField) return 0.5f;
  if (box.style->is_flex()) return 0;
  if (align == kNormal) return widget_of(box) == Element::kButton ? 0.5f : 0;
  if (align == kCenter || align == kSpaceAround || align == kSpaceEvenly) return 0.5f;
  return align == kEnd || align == kFlexEnd;
}

}  // namespace

void lay_out(Box& box, const Space& space) {
  if (box.laid_in == space) return;
  const Space before = box.laid_in;
  box.laid_in = space;
  box.placed_in = {kUnknown, kUnknown};
  // A flex item is often stretched to just the height that it had.
  if (!box.needs_height && before.width == space.width && space.height == box.size.y &&
      before.padding_base == space.padding_base && !known(before.height) &&
      before.max_height == kInfinity) {
    return;
  }
  box.unsettled = true;
  box.chrome = chrome_of(*box.style, space.padding_base);
  box.top_strut = box.bottom_strut = {};
  box.collapses_through = box.needs_height = false;
  box.first_baseline = box.last_baseline = kUnknown;
  box.fragments = {};
  box.content_height = lay_out_content(box, space);
  const float natural = box.content_height + box.chrome.along(kY);
  box.size = {space.width, space.height_for(natural)};
  box.collapses_through = box.collapses_through && box.size.y == 0;

  if (const float share = content_share(box); share > 0) {
    const float spare = box.size.y - natural;
    const float by = snap((widget_of(box) == Element::kField ? spare : larger(spare, 0)) * share);
    shift_contents(box, by);
    box.first_baseline += by;
    box.last_baseline += by;
  }
  if (box.scrolls() && widget_of(box) != Element::kField) {
    for (float* baseline : {&box.first_baseline, &box.last_baseline}) {
      if (known(*baseline)) *baseline = clamp(*baseline, 0, box.size.y);
    }
  }
}

float measure(Box& box, const Space& space) {
  if (box.measured_in == space) return box.measured_height;
  lay_out(box, space);
  box.measured_in = space;
  // An item of a column asks for its content's height, even where that overflows.
  return box.measured_height =
             space.definite ? box.size.y : box.content_height + box.chrome.along(kY);
}

}  // namespace morph::ui
