#include "style/property.h"

#include <cstddef>

#include "optional.h"
#include "text/font.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

constexpr char kKeywordTexts[][16] = {
#define MORPH_TEXT(name, text) text,
    MORPH_KEYWORDS(MORPH_TEXT)
#undef MORPH_TEXT
};

constexpr int kPaint = Property::kPaintOnly, kSigned = Property::kSigned;
constexpr int kInk = kPaint | Property::kCurrentColor;

const Style kInitial;

Keyword keyword_of(Str text) {
  int index = 1;
  while (index < kFactor && text != kKeywordTexts[index]) index++;
  return static_cast<Keyword>(index);
}

float pixels_with(const Json& length, float em) {
  float sum = 0;
  for (const Json& term : length) {
    sum += term.number * (term.key == "px"    ? 1
                          : term.key == "em"  ? em
                          : term.key == "rem" ? document.root_font_size
                          : term.key == "vw"  ? document.size.x / 100
                          : term.key == "vh"  ? document.size.y / 100
                                              : 0);
  }
  return clamp(sum, -1e9f, 1e9f);
}

Color color_of(const Json& value, Color current) {
  if (value.kind != Json::kList) return current;
  return {value.at(0).number, value.at(1).number, value.at(2).number, value.at(3).number};
}

float weight_of(const Json& value, float parent) {
  if (value.is("bolder")) return parent < 350 ? 400 : parent < 550 ? 700 : 900;
  if (value.is("lighter")) return parent < 550 ? 100 : parent < 750 ? 400 : 700;
  return value.number;
}

Length line_height_of(const Json& value, const Style& style) {
  if (value.kind == Json::kNumber) return {kFactor, value.number};
  const Length length = length_of(value, style);
  return {length.keyword, length.px + length.percent * style.text.font_size / 100};
}

template <class T>
bool same_items(const Vec<T>& a, const Vec<T>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.begin(), b.begin(), sizeof(T) * a.size()) == 0);
}

// A line that is drawn at all is a whole number of pixels wide, and at least one.
float line_width(float width, Keyword style) {
  return style == kNone || style == kHidden || width <= 0 ? 0 : larger(1, floorf(width));
}

}  // namespace

#define FIELD(name, type, field, flags) \
  {name, Property::type, flags, sizeof(kInitial.field), offsetof(Style, field)}
#define SIDES(before, after, type, field, flags)           \
  FIELD(before "top" after, type, field[0], flags),        \
      FIELD(before "right" after, type, field[1], flags),  \
      FIELD(before "bottom" after, type, field[2], flags), \
      FIELD(before "left" after, type, field[3], flags)

const Property kProperties[] = {
    FIELD("font-size", kFontSize, text.font_size, 0),
    FIELD("color", kColor, text.color, kPaint),
    FIELD("font-family", kList, text.font_family, 0),
    FIELD("font-weight", kFontWeight, text.font_weight, 0),
    FIELD("font-style", kKeyword, text.font_style, 0),
    FIELD("line-height", kLineHeight, text.line_height, 0),
    FIELD("letter-spacing", kLength, text.letter_spacing, kSigned),
    FIELD("text-align", kKeyword, text.text_align, 0),
    FIELD("text-transform", kKeyword, text.text_transform, 0),
    FIELD("white-space", kKeyword, text.white_space, 0),
    FIELD("visibility", kKeyword, text.visibility, kPaint),
    FIELD("cursor", kKeyword, text.cursor, kPaint),
    FIELD("pointer-events", kKeyword, text.pointer_events, kPaint),

    FIELD("display", kKeyword, display, 0),
    FIELD("box-sizing", kKeyword, box_sizing, 0),
    FIELD("position", kKeyword, position, 0),
    FIELD("overflow-x", kKeyword, overflow[kX], 0),
    FIELD("overflow-y", kKeyword, overflow[kY], 0),
    FIELD("width", kLength, size[kX], 0),
    FIELD("height", kLength, size[kY], 0),
    FIELD("min-width", kLength, min_size[kX], 0),
    FIELD("min-height", kLength, min_size[kY], 0),
    FIELD("max-width", kLength, max_size[kX], 0),
    FIELD("max-height", kLength, max_size[kY], 0),
    SIDES("", "", kLength, inset, kSigned),
    SIDES("margin-", "", kLength, margin, kSigned),
    SIDES("padding-", "", kLength, padding, 0),
    SIDES("border-", "-width", kPixels, border.side, 0),
    SIDES("border-", "-style", kKeyword, border_style, 0),
    SIDES("border-", "-color", kColor, border_color, kInk),
    FIELD("border-top-left-radius", kRadius, radius[0], kPaint),
    FIELD("border-top-right-radius", kRadius, radius[1], kPaint),
    FIELD("border-bottom-right-radius", kRadius, radius[2], kPaint),
    FIELD("border-bottom-left-radius", kRadius, radius[3], kPaint),

    FIELD("flex-direction", kKeyword, flex_direction, 0),
    FIELD("flex-wrap", kKeyword, flex_wrap, 0),
    FIELD("flex-grow", kNumber, flex_grow, 0),
    FIELD("flex-shrink", kNumber, flex_shrink, 0),
    FIELD("flex-basis", kLength, flex_basis, 0),
    FIELD("justify-content", kKeyword, justify_content, 0),
    FIELD("align-content", kKeyword, align_content, 0),
    FIELD("align-items", kKeyword, align_items, 0),
    FIELD("align-self", kKeyword, align_self, 0),
    FIELD("order", kInteger, order, kSigned),
    FIELD("column-gap", kLength, gap[kX], 0),
    FIELD("row-gap", kLength, gap[kY], 0),
    FIELD("vertical-align", kKeyword, vertical_align, 0),
    FIELD("text-overflow", kKeyword, text_overflow, 0),
    FIELD("user-select", kKeyword, user_select, kPaint),

    FIELD("z-index", kLength, z_index, kPaint | kSigned),
    FIELD("opacity", kNumber, opacity, kPaint | kSigned),
    FIELD("background-color", kColor, background_color, kPaint),
    FIELD("background-image", kGradient, background_image, kPaint),
    FIELD("outline-width", kPixels, outline_width, 0),
    FIELD("outline-style", kKeyword, outline_style, 0),
    FIELD("outline-color", kColor, outline_color, kInk),
    FIELD("outline-offset", kPixels, outline_offset, kSigned),
    FIELD("text-decoration-line", kInteger, text_decoration_line, 0),
    FIELD("text-decoration-color", kColor, text_decoration_color, kInk),
    FIELD("box-shadow", kShadows, box_shadow, 0),
    FIELD("scrollbar-width", kLength, scrollbar_width, kPaint),
    FIELD("scrollbar-border-radius", kLength, scrollbar_radius, kPaint),
    FIELD("scrollbar-track-color", kColor, scrollbar_track_color, kPaint),
    FIELD("scrollbar-thumb-color", kColor, scrollbar_thumb_color, kPaint),

    FIELD("--tw-translate-x", kLength, utility_translate[kX], kSigned),
    FIELD("--tw-translate-y", kLength, utility_translate[kY], kSigned),
    FIELD("--tw-rotate", kNumber, utility_rotate, kSigned),
    FIELD("--tw-skew-x", kNumber, utility_skew[kX], kSigned),
    FIELD("--tw-skew-y", kNumber, utility_skew[kY], kSigned),
    FIELD("--tw-scale-x", kNumber, utility_scale[kX], kSigned),
    FIELD("--tw-scale-y", kNumber, utility_scale[kY], kSigned),
    FIELD("transform", kTransform, transform, 0),
    FIELD("transform-origin", kOrigin, transform_origin, 0),

    FIELD("transition-property", kList, transition_property, kPaint),
    FIELD("transition-duration", kList, transition.duration, kPaint),
    FIELD("transition-delay", kList, transition.delay, kPaint),
    FIELD("transition-timing-function", kList, transition.easing, kPaint),
    FIELD("animation-name", kList, animation_name, kPaint),
    FIELD("animation-duration", kList, animation.duration, kPaint),
    FIELD("animation-delay", kList, animation.delay, kPaint),
    FIELD("animation-timing-function", kList, animation.easing, kPaint),
    FIELD("animation-iteration-count", kList, iterations, kPaint),
    FIELD("animation-direction", kList, direction, kPaint),
    FIELD("animation-fill-mode", kList, fill_mode, kPaint),
    FIELD("animation-play-state", kList, play_state, kPaint),
};

#undef SIDES
#undef FIELD

Str text_of(Keyword keyword) { return kKeywordTexts[keyword]; }

bool Property::same(const Style& a, const Style& b) const {
  if (type == kShadows) return same_items(a.box_shadow, b.box_shadow);
  if (type == kTransform) return same_items(a.transform, b.transform);
  return std::memcmp(&in<char>(a), &in<char>(b), size) == 0;
}

Str Property::initial_item() const {
  static constexpr char kByEnding[][2][12] = {
      {"family", "sans-serif"}, {"property", "all"}, {"duration", "0s"},      {"delay", "0s"},
      {"function", "ease"},     {"count", "1"},      {"direction", "normal"}, {"state", "running"}};
  for (const auto& entry : kByEnding) {
    if (Str(name).ends_with(entry[0])) return entry[1];
  }
  return "none";
}

const Property* find_property(Str name) {
  static HashSet<const Property> by_name;
  if (static bool filled; !filled) {
    for (const Property& property : kProperties) by_name.add(Str(property.name).hash(), &property);
    filled = true;
  }
  return by_name.find(name.hash(), [&](const Property& property) { return name == property.name; });
}

Vec<Declaration> declarations_of(const Json& record) {
  Vec<Declaration> list;
  for (const Json& value : record) {
    const Property* property = find_property(value.key);
    if (!property) fail("the plan names a property that this runtime lacks");
    list.push({property, &value});
  }
  return list;
}

float pixels_of(const Json& length, const Style& style) {
  return pixels_with(length, style.text.font_size);
}

Length length_of(const Json& value, const Style& style) {
  if (value.kind == Json::kString) return {keyword_of(value.text)};
  if (value.kind == Json::kNumber) return {kValue, value.number};
  return {kValue, pixels_of(value, style), value["%"].number, !value["%"].null()};
}

const Gradient* read_gradient(const Json& value, const Style& style) {
  Vec<Stop> stops;
  for (const Json& stop : value["stops"]) {
    const Length at = stop["at"].null() ? Length{kAuto} : length_of(stop["at"], style);
    stops.push({color_of(stop["color"], style.text.color), at});
  }
  return make<Gradient>(value["angle"].number, value["corner"].number != 0, stops);
}

Vec<Shadow> read_shadows(const Json& value, const Style& style) {
  Vec<Shadow> shadows;
  for (const Json& shadow : value) {
    const auto length = [&](int i) { return pixels_of(shadow["lengths"].at(i), style); };
    shadows.push({length(0), length(1), larger(0, length(2)), length(3),
                  color_of(shadow["color"], style.text.color), shadow["inset"].integer()});
  }
  return shadows;
}

void set_property(const Property& property, const Json& value, Style& style, const Style& parent) {
  if (value.is("inherit") || (value.is("unset") && property.inherited())) {
    return property.copy(style, parent);
  }
  if (value.is("initial") || value.is("unset")) {
    property.copy(style, kInitial);
    if (property.flags & Property::kCurrentColor) property.in<Color>(style) = style.text.color;
    return;
  }
  const float parent_size = parent.text.font_size;
  switch (property.type) {
    case Property::kKeyword:
      property.in<Keyword>(style) = keyword_of(value.text);
      break;
    case Property::kNumber:
    case Property::kInteger:
      property.in<float>(style) = value.number;
      break;
    case Property::kLength:
      property.in<Length>(style) = length_of(value, style);
      break;
    case Property::kPixels:
      property.in<float>(style) = pixels_of(value, style);
      break;
    case Property::kColor:
      property.in<Color>(style) = color_of(value, style.text.color);
      break;
    case Property::kFontSize: {
      // As a float, 0.8 is a little more than that, which can tip a size into the next 100th.
      const double size = pixels_with(value, parent_size) + value["%"].number * parent_size / 100;
      style.text.font_size = static_cast<float>(round(size * 1e5) / 1e5);
      break;
    }
    case Property::kFontWeight:
      style.text.font_weight = weight_of(value, parent.text.font_weight);
      break;
    case Property::kLineHeight:
      style.text.line_height = line_height_of(value, style);
      break;
    case Property::kGradient:
      style.background_image = value.is("none") ? nullptr : features.read_gradient(value, style);
      break;
    case Property::kShadows:
      style.box_shadow = value.is("none") ? Vec<Shadow>() : features.read_shadows(value, style);
      break;
    case Property::kTransform:
      style.transform = value.is("none") ? Vec<Operation>() : features.read_transform(value, style);
      break;
    case Property::kRadius:
      for (const Axis axis : kAxes) {
        property.in<Radius>(style).axis[axis] =
            length_of(value.kind == Json::kList ? value.at(axis) : value, style);
      }
      break;
    case Property::kOrigin:
      for (int i = 0; i < 3; i++) style.transform_origin.axis[i] = length_of(value.at(i), style);
      break;
    case Property::kList:
      property.in<const Json*>(style) = &value;
      break;
  }
}

void finish_style(Style& style, const Style& parent) {
  Inherited& text = style.text;
  text.font_size = clamp(text.font_size, 0, 10000);
  text.font = find_font(text.font_family, text.font_weight, text.font_style != kNormal);
  style.opacity = clamp(style.opacity, 0, 1);
  for (const Side side : kSides) {
    style.border[side] = line_width(style.border[side], style.border_style[side]);
  }
  style.outline_width = line_width(style.outline_width, style.outline_style);

  const bool is_inline =
      style.display == kInline || style.display == kInlineBlock || style.display == kInlineFlex;
  if (is_inline && (style.out_of_flow() || parent.is_flex() || &parent == document.window_style)) {
    style.inline_at_heart = true;
    style.display = style.is_flex() ? kFlex : kBlock;
  }

  // If one axis scrolls, both do.
  if (can_scroll(style.overflow[kX]) || can_scroll(style.overflow[kY])) {
    for (Keyword& overflow : style.overflow) {
      if (!can_scroll(overflow)) overflow = overflow == kClip ? kHidden : kAuto;
    }
  }

  if (style.out_of_flow() || style.display == kInlineBlock) text.decorations = 0;
  if (style.text_decoration_line != 0) {
    text.decorations |= static_cast<int>(style.text_decoration_line);
    text.decorations_color = style.text_decoration_color;
  }
}

}  // namespace morph::ui
