// Computed styles. A Style never changes once it is in use, and like elements share one.
#pragma once

#include "base/geometry.h"
#include "base/json.h"

namespace morph::ui {

// clang-format off
#define MORPH_KEYWORDS(K)                                                                          \
  K(kValue, "") K(kAuto, "auto") K(kNone, "none") K(kNormal, "normal") K(kContent, "content")      \
  K(kMinContent, "min-content") K(kMaxContent, "max-content") K(kFitContent, "fit-content")        \
  K(kBlock, "block") K(kInline, "inline") K(kInlineBlock, "inline-block") K(kFlex, "flex")         \
  K(kInlineFlex, "inline-flex") K(kContentBox, "content-box") K(kBorderBox, "border-box")          \
  K(kStatic, "static") K(kRelative, "relative") K(kAbsolute, "absolute") K(kFixed, "fixed")        \
  K(kVisible, "visible") K(kHidden, "hidden") K(kCollapse, "collapse") K(kClip, "clip")            \
  K(kScroll, "scroll") K(kRow, "row") K(kRowReverse, "row-reverse") K(kColumn, "column")           \
  K(kColumnReverse, "column-reverse") K(kNowrap, "nowrap") K(kWrap, "wrap")                        \
  K(kWrapReverse, "wrap-reverse") K(kFlexStart, "flex-start") K(kFlexEnd, "flex-end")              \
  K(kStart, "start") K(kEnd, "end") K(kSelfStart, "self-start") K(kSelfEnd, "self-end")            \
  K(kCenter, "center") K(kStretch, "stretch") K(kBaseline, "baseline")                             \
  K(kSpaceBetween, "space-between") K(kSpaceAround, "space-around")                                \
  K(kSpaceEvenly, "space-evenly") K(kSolid, "solid") K(kDashed, "dashed") K(kDotted, "dotted")     \
  K(kDouble, "double") K(kGroove, "groove") K(kRidge, "ridge") K(kInset, "inset")                  \
  K(kOutset, "outset") K(kItalic, "italic") K(kOblique, "oblique") K(kToLeft, "left")              \
  K(kToRight, "right") K(kToTop, "top") K(kToBottom, "bottom") K(kJustify, "justify")              \
  K(kMiddle, "middle") K(kSub, "sub") K(kSuper, "super") K(kUppercase, "uppercase")                \
  K(kLowercase, "lowercase") K(kCapitalize, "capitalize") K(kPre, "pre") K(kPreWrap, "pre-wrap")   \
  K(kPreLine, "pre-line") K(kEllipsis, "ellipsis") K(kThin, "thin") K(kText, "text")               \
  K(kAll, "all") K(kDefault, "default") K(kPointer, "pointer") K(kMove, "move") K(kWait, "wait")   \
  K(kProgress, "progress") K(kHelp, "help") K(kCrosshair, "crosshair")                             \
  K(kNotAllowed, "not-allowed") K(kGrab, "grab") K(kGrabbing, "grabbing")                          \
  K(kColResize, "col-resize") K(kRowResize, "row-resize") K(kEwResize, "ew-resize")                \
  K(kNsResize, "ns-resize") K(kNeswResize, "nesw-resize") K(kNwseResize, "nwse-resize")            \
  K(kNResize, "n-resize") K(kEResize, "e-resize") K(kSResize, "s-resize") K(kWResize, "w-resize")  \
  K(kNeResize, "ne-resize") K(kNwResize, "nw-resize") K(kSeResize, "se-resize")                    \
  K(kSwResize, "sw-resize") K(kContextMenu, "context-menu") K(kCell, "cell")                       \
  K(kVerticalText, "vertical-text") K(kAlias, "alias") K(kCopy, "copy") K(kNoDrop, "no-drop")      \
  K(kAllScroll, "all-scroll") K(kZoomIn, "zoom-in") K(kZoomOut, "zoom-out") K(kFactor, "")
// clang-format on

enum Keyword : int32_t {
#define MORPH_NAME(name, text) name,
  MORPH_KEYWORDS(MORPH_NAME)
#undef MORPH_NAME
};

Str text_of(Keyword keyword);

inline bool can_scroll(Keyword overflow) { return overflow != kVisible && overflow != kClip; }

// Length is pixels plus a percentage, or a keyword. With kFactor, `px` is a multiple of the font.
struct Length {
  Keyword keyword = kValue;
  float px = 0, percent = 0;
  int32_t relative = false;  // it has a percentage, even if that is 0

  bool is_auto() const { return keyword == kAuto; }
  // of gives kUnknown for a keyword, and for a percentage of an unknown base.
  float of(float base) const {
    if (keyword != kValue || (relative && !known(base))) return kUnknown;
    return snap(relative ? px + percent * base / 100 : px);
  }
};

// Color has channels from 0 to 255, and alpha from 0 to 1.
struct Color {
  float r = 0, g = 0, b = 0, a = 0;
};

struct Shadow {
  float x, y, blur, spread;
  Color color;
  int32_t inset;
};

struct Stop {
  Color color;
  Length at;
};

struct Gradient {
  float angle;
  bool corner;
  Vec<Stop> stops;
};

// Operation is one function of a transform. The percentages belong to a translation.
struct Operation {
  enum Kind : int32_t { kTranslate, kScale, kRotate, kSkew, kPerspective, kMatrix } kind;
  float args[16];
  Point percent;
};

struct Radius {
  Length axis[2];
};

struct Origin {
  Length axis[3] = {{kValue, 0, 50, true}, {kValue, 0, 50, true}, {}};
};

enum Decoration { kUnderline = 1, kOverline = 2, kLineThrough = 4 };

struct Font;

// Inherited is the part of a style that children start from.
struct Inherited {
  const Json* font_family = nullptr;
  const Font* font = nullptr;  // the face for the family, weight and style
  float font_size = 16, font_weight = 400;
  Keyword font_style = kNormal;
  Color color = {0, 0, 0, 1};
  Length line_height = {kNormal}, letter_spacing = {kNormal};
  Keyword text_align = kStart, text_transform = kNone, white_space = kNormal;
  Keyword visibility = kVisible, cursor = kAuto, pointer_events = kAuto;
  // The lines that this element and its ancestors draw through its text.
  int32_t decorations = 0;
  Color decorations_color;
};

struct Style {
  Inherited text;

  Keyword display = kInline, box_sizing = kContentBox, position = kStatic;
  Keyword overflow[2] = {kVisible, kVisible};
  Length size[2] = {{kAuto}, {kAuto}}, min_size[2] = {{kAuto}, {kAuto}};
  Length max_size[2] = {{kNone}, {kNone}};
  Length inset[4] = {{kAuto}, {kAuto}, {kAuto}, {kAuto}}, margin[4], padding[4];
  Edges border = {{3, 3, 3, 3}};
  Keyword border_style[4] = {kNone, kNone, kNone, kNone};

  Keyword flex_direction = kRow, flex_wrap = kNowrap, justify_content = kNormal;
  Keyword align_items = kNormal, align_self = kAuto, align_content = kNormal;
  float flex_grow = 0, flex_shrink = 1, order = 0;
  Length flex_basis = {kAuto}, gap[2] = {{kNormal}, {kNormal}};
  Keyword vertical_align = kBaseline, text_overflow = kClip, user_select = kAuto;

  Length z_index = {kAuto};
  float opacity = 1;
  Color background_color, border_color[4], outline_color, text_decoration_color;
  const Gradient* background_image = nullptr;
  Radius radius[4];  // clockwise from the top left
  float outline_width = 3, outline_offset = 0, text_decoration_line = 0;
  Keyword outline_style = kNone;
  Vec<Shadow> box_shadow;
  Length scrollbar_width = {kAuto}, scrollbar_radius = {kValue, 4};
  Color scrollbar_track_color, scrollbar_thumb_color = {128, 128, 128, 0.55f};

  // Tailwind's transform utilities set these, and ask for a transform made of them.
  Length utility_translate[2];
  float utility_rotate = 0, utility_skew[2] = {}, utility_scale[2] = {1, 1};
  Vec<Operation> transform;
  Origin transform_origin;

  // Lists, as the plan has them. Null is the initial value.
  struct Timing {
    const Json *duration = nullptr, *delay = nullptr, *easing = nullptr;
  } transition, animation;
  const Json *transition_property = nullptr, *animation_name = nullptr, *iterations = nullptr;
  const Json *direction = nullptr, *fill_mode = nullptr, *play_state = nullptr;

  // A bit for each property that is `!important`, and so beyond the reach of animations.
  uint64_t important[2] = {};

  // Whether it was inline before its position or its parent made it a block.
  bool inline_at_heart = false;

  bool is_flex() const { return display == kFlex || display == kInlineFlex; }
  Axis main_axis() const {
    return flex_direction == kRow || flex_direction == kRowReverse ? kX : kY;
  }
  bool is_wrapping_column() const { return is_flex() && main_axis() == kY && flex_wrap != kNowrap; }
  bool is_reversed() const {
    return flex_direction == kRowReverse || flex_direction == kColumnReverse;
  }
  bool out_of_flow() const { return position == kAbsolute || position == kFixed; }
  bool clips() const { return overflow[kX] != kVisible || overflow[kY] != kVisible; }
  // align_share is the part of a line's spare width that goes before its text.
  float align_share() const {
    return text.text_align == kCenter ? 0.5f
                                      : text.text_align == kToRight || text.text_align == kEnd;
  }
  bool wraps() const { return text.white_space != kNowrap && text.white_space != kPre; }
  bool keeps_spaces() const { return text.white_space == kPre || text.white_space == kPreWrap; }
};

}  // namespace morph::ui
