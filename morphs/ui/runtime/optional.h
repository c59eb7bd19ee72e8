// The parts of the runtime that an app may do without. They are reached only through this table,
// so the linker drops those that its MORPH_FEATURE_* defines leave null. Only optional.cpp reads
// the defines, and so it alone is compiled anew for each set of them.
#pragma once

#include "style/property.h"

namespace morph::ui {

struct Box;
struct Element;
struct Event;
struct Item;
struct Painter;
struct Picture;
struct Space;
struct Widths;

struct Features {
  // FLEX
  float (*lay_out_flex)(Box&, const Space&);
  Widths (*flex_widths)(Box&);
  // POSITION
  void (*lay_out_positioned)(Box&);
  // SHADOW
  void (*paint_shadow)(Painter&, const Item&, const Shadow&);
  // TRANSFORM
  Vec<Operation> (*read_transform)(const Json&, const Style&);
  Matrix (*flat_transform)(const Style&, Point size);
  void (*print_transform)(Buffer&, const Style&, Point size);
  Vec<Operation> (*blend_transforms)(Vec<Operation> from, Vec<Operation> to, float, Point size);
  void (*paint_in_perspective)(Painter&, const Item&);
  // ANIMATION
  const Style* (*animate)(Element&, const Style* before, const Style& parent);
  // IMAGE
  const Picture* (*find_picture)(Str source);
  // INPUT
  bool (*edit)(Element&, const Event&);
  void (*paint_field)(Painter&, const Item&);
  // REACTIVITY
  void (*parse_declaration)(Str property, Str value, Vec<Declaration>& to);
};

extern const Features features;

}  // namespace morph::ui
