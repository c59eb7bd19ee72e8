// The sizes that a box asks for.
#include "layout/layout.h"
#include "optional.h"
#include "paint/picture.h"
#include "text/font.h"

namespace morph::ui {
namespace {

bool is_replaced(Box& box) {
  return widget_of(box) == Element::kImage || widget_of(box) == Element::kField;
}

// An input with no width has room for twenty average characters, the last of them the widest.
float field_width(const Style& style) {
  const Font& font = *style.text.font;
  const float average = font.average_width * style.text.font_size;
  return ceilf(19 * larger(average, roundf(average)) + roundf(font.widest * style.text.font_size));
}

Widths flow_widths(Box& box, Heights heights) {
  if (box.has_lines) return features.line_widths(box, heights);
  if (box.style->is_flex()) return features.flex_widths(box, heights);
  Widths all = {0, 0};
  for (Node* node : box.flow) {
    if (node->box()->style->out_of_flow()) continue;
    const Widths own = outer_widths(*node->box(), heights.given);
    all = {larger(all.least, own.least), larger(all.most, own.most)};
  }
  return all;
}

Heights heights_in(Box& box, Point block) {
  // Percentage heights pass through an anonymous block.
  if (!box.element() && !box.up->style->is_flex()) return {block.y};
  const float chrome = chrome_of(*box.style, block.x).along(kY);
  const Space space = space_in(box, 0, block);
  const float given =
      known(box.stretched_to) ? limits_of(box, kY, block).apply(box.stretched_to) : space.height;
  return {given - chrome, space.height_for(kInfinity) - chrome};
}

// image_width is that of the content, as far as the image and its height decide it.
float image_width(Box& box, Point block) {
  const Picture* picture = box.element()->picture;
  if (!picture) return 0;
  const float chrome = chrome_of(*box.style, block.x).along(kY);
  const float natural = limits_of(box, kY, block).apply(picture->size.y + chrome) - chrome;
  return snap(known_or(heights_in(box, block).given, natural) * ratio_of(box));
}

}  // namespace

Edges chrome_of(const Style& style, float base) {
  Edges chrome = style.border;
  for (const Side side : kSides)
    chrome[side] += larger(0, style.padding[side].of(known_or(base, 0)));
  return chrome;
}

Edges margins_of(const Style& style, float base) {
  Edges margins;
  for (const Side side : kSides)
    margins[side] = known_or(style.margin[side].of(known_or(base, 0)), 0);
  return margins;
}

float ratio_of(Box& box) {
  const Picture* picture = box.element() ? box.element()->picture : nullptr;
  return picture ? picture->size.x / picture->size.y : kUnknown;
}

float resolve(Box& box, const Length& length, Axis axis, Point block, float available) {
  if (length.keyword == kValue) {
    const float size = length.of(block[axis]);
    if (!known(size)) return size;
    const float chrome = chrome_of(*box.style, block.x).along(axis);
    return box.style->box_sizing == kBorderBox ? larger(size, chrome) : larger(size, 0) + chrome;
  }
  if (axis == kY || length.keyword < kMinContent) return kUnknown;
  const Widths widths = content_widths(box, block);
  if (length.keyword != kFitContent)
    return length.keyword == kMinContent ? widths.least : widths.most;
  return known(available) ? clamp(available, widths.least, widths.most) : kUnknown;
}

Limits limits_of(Box& box, Axis axis, Point block, float available) {
  const Style& style = *box.style;
  const float least = resolve(box, style.min_size[axis], axis, block, available);
  return {known(least) ? least : chrome_of(style, block.x).along(axis),
          known_or(resolve(box, style.max_size[axis], axis, block, available), kInfinity)};
}

Widths content_widths(Box& box, Point block) {
  const float chrome = chrome_of(*box.style, block.x).along(kX);
  if (is_replaced(box)) {
    const float width =
        chrome + (box.element()->field ? field_width(*box.style) : image_width(box, block));
    return {width, width};
  }
  const Heights heights = box.width_follows_height ? heights_in(box, block) : Heights{};
  if (!known(box.widths.least) || std::memcmp(&heights, &box.widths_for, sizeof heights) != 0) {
    box.widths = flow_widths(box, box.widths_for = heights);
  }
  return {box.widths.least + chrome, larger(box.widths.least, box.widths.most) + chrome};
}

Widths outer_widths(Box& box, float block_height) {
  const Style& style = *box.style;
  const Point block = {kUnknown, block_height};
  const float given = resolve(box, style.size[kX], kX, block);
  Widths widths = known(given) ? Widths{given, given} : content_widths(box, block);
  const bool is_image = widget_of(box) == Element::kImage;
  if (is_replaced(box) && (style.size[kX].relative || (is_image && style.max_size[kX].relative)))
    widths.least = 0;
  const Limits limits = limits_of(box, kX, block);
  const float margins = margins_of(style, 0).along(kX);
  return {limits.apply(widths.least) + margins, limits.apply(widths.most) + margins};
}

float width_in(Box& box, Point block, float available, bool fill) {
  float width = resolve(box, box.style->size[kX], kX, block, available);
  if (!known(width)) width = fill ? available : resolve(box, {kFitContent}, kX, block, available);
  return limits_of(box, kX, block, available).apply(width);
}

Space space_in(Box& box, float width, Point block) {
  const Limits limits = limits_of(box, kY, block);
  const float height = resolve(box, box.style->size[kY], kY, block);
  if (known(height)) return {width, limits.apply(height), 0, kInfinity, block.x};
  return {width, kUnknown, limits.least, limits.most, block.x};
}

Point inner_block(const Box& box, const Space& space) {
  const bool definite = space.definite && known(space.height);
  return {larger(0, space.width - box.chrome.along(kX)),
          definite ? larger(0, space.height - box.chrome.along(kY)) : space.outer_height};
}

Point relative_offset(const Style& style, Point block) {
  Point offset;
  for (const Axis axis : kAxes) {
    if (style.position != kRelative) break;
    const float from_end = known_or(-style.inset[end_of(axis)].of(block[axis]), 0);
    offset[axis] = known_or(style.inset[start_of(axis)].of(block[axis]), from_end);
  }
  return offset;
}

void place(Box& box, Box& container, Point origin, Point block) {
  box.container = &container;
  box.origin =
      box.style->position == kRelative ? origin + relative_offset(*box.style, block) : origin;
}

}  // namespace morph::ui
