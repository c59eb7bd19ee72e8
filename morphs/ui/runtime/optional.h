// The parts of the runtime that an app may do without. They are reached only through this table,
// so the linker drops those that its MORPH_FEATURE_* defines leave null. Only optional.cpp reads
// the defines, and so it alone is compiled anew for each set of them.
#pragma once

#include "input/events.h"

namespace morph::ui {

class Region;
class Signal;
class Task;
struct Item;
struct Mount;
struct Painter;
struct Place;
struct Shape;
struct Shown;

struct Features {
  // TEXT or INLINE
  float (*lay_out_lines)(Box&, const Space&);
  Widths (*line_widths)(Box&, Heights);
  // TEXT
  void (*paint_glyphs)(const Painter&, const Item&);
  // FLEX
  float (*lay_out_flex)(Box&, const Space&);
  Widths (*flex_widths)(Box&, Heights);
  // POSITION
  void (*lay_out_positioned)(Box&);
  // ZINDEX
  void (*sort_layers)(Vec<const Shown*>&);
  // SCROLL
  Place (*clip_content)(const Box&, const Place&);
  void (*apply_clips)(Painter&, const Place&);
  bool (*is_unclipped)(const Place&, Point);
  // RADIUS
  void (*round_corners)(Shape&, const Style&);
  // BORDER
  void (*paint_border)(const Painter&, const Style&, const Shape&, const Edges&);
  // OUTLINE
  void (*paint_outline)(const Painter&, const Item&);
  // SHADOW
  Vec<Shadow> (*read_shadows)(const Json&, const Style&);
  void (*paint_shadow)(const Painter&, const Item&, const Shadow&);
  // GRADIENT
  const Gradient* (*read_gradient)(const Json&, const Style&);
  void (*paint_gradient)(const Painter&, const Gradient&, const Shape&, Rect);
  // OPACITY
  void (*paint_opacity)(const Painter&, const Item&, Rect);
  // CURSOR
  void (*show_cursor)(Keyword);
  // TRANSFORM
  Vec<Operation> (*read_transform)(const Json&, const Style&);
  Matrix (*flat_transform)(const Style&, Point size);
  void (*print_transform)(Buffer&, const Style&, Point size);
  Vec<Operation> (*blend_transforms)(Vec<Operation>, Vec<Operation>, float, Point size);
  void (*paint_in_perspective)(const Painter&, const Item&);
  // ANIMATION
  const Style* (*animate)(Element&, const Style* before, const Style& parent);
  // IMAGE
  const Picture* (*find_picture)(Str source);
  void (*paint_picture)(const Painter&, const Item&);
  // INPUT
  bool (*edit)(Element&, const Event&);
  void (*paint_field)(const Painter&, const Item&);
  // EVENT
  void (*run_handler)(Element&, Event&);
  void (*focus_near)(Element*);
  void (*drop_lost_focus)();
  void (*handle_key)(EventType, Str, Modifiers);
  // REACTIVITY
  Signal* (*bind_attributes)(Element&, const Mount&);
  Region* (*mount_conditional)(Template&, const Mount&);
  Region* (*mount_list)(Template&, const Mount&);
  Region* (*mount_array)(Signal&, Task*);
  Region* (*mount_component)(Template&, const Mount&);
  // COMPUTED_STYLE
  void (*parse_declaration)(Str property, Str value, Vec<Declaration>& to);
};

extern const Features features;

}  // namespace morph::ui
