#include "optional.h"

#include "host/host.h"
#include "input/editor.h"
#include "input/focus.h"
#include "layout/layout.h"
#include "logic/logic.h"
#include "logic/view.h"
#include "paint/canvas.h"
#include "paint/clip.h"
#include "paint/painter.h"
#include "paint/picture.h"
#include "style/motion.h"
#include "style/parse.h"
#include "style/transform.h"

namespace morph::ui {

constexpr Features features = [] {
  Features chosen{};
#ifdef MORPH_FEATURE_TEXT
  chosen.lay_out_lines = lay_out_text;
  chosen.line_widths = line_widths;
  chosen.paint_glyphs = paint_glyphs;
#endif
#ifdef MORPH_FEATURE_INLINE
  chosen.lay_out_lines = lay_out_lines;
  chosen.line_widths = line_widths;
#endif
#ifdef MORPH_FEATURE_FLEX
  chosen.lay_out_flex = lay_out_flex;
  chosen.flex_widths = flex_widths;
#endif
#ifdef MORPH_FEATURE_POSITION
  chosen.lay_out_positioned = lay_out_positioned;
#endif
#ifdef MORPH_FEATURE_ZINDEX
  chosen.sort_layers = sort_layers;
#endif
#ifdef MORPH_FEATURE_SCROLL
  chosen.clip_content = clip_content;
  chosen.apply_clips = apply_clips;
  chosen.is_unclipped = is_unclipped;
#endif
#ifdef MORPH_FEATURE_RADIUS
  chosen.round_corners = round_corners;
#endif
#ifdef MORPH_FEATURE_BORDER
  chosen.paint_border = paint_border;
#endif
#ifdef MORPH_FEATURE_OUTLINE
  chosen.paint_outline = paint_outline;
#endif
#ifdef MORPH_FEATURE_SHADOW
  chosen.read_shadows = read_shadows;
  chosen.paint_shadow = paint_shadow;
#endif
#ifdef MORPH_FEATURE_GRADIENT
  chosen.read_gradient = read_gradient;
  chosen.paint_gradient = paint_gradient;
#endif
#ifdef MORPH_FEATURE_OPACITY
  chosen.paint_opacity = paint_opacity;
#endif
#ifdef MORPH_FEATURE_CURSOR
  chosen.show_cursor = show_cursor;
#endif
#ifdef MORPH_FEATURE_TRANSFORM
  chosen.read_transform = read_transform;
  chosen.flat_transform = flat_transform;
  chosen.print_transform = print_transform;
  chosen.blend_transforms = blend_transforms;
  chosen.paint_in_perspective = paint_in_perspective;
#endif
#ifdef MORPH_FEATURE_ANIMATION
  chosen.animate = animate;
#endif
#ifdef MORPH_FEATURE_IMAGE
  chosen.find_picture = find_picture;
  chosen.paint_picture = paint_picture;
#endif
#ifdef MORPH_FEATURE_INPUT
  chosen.edit = edit;
  chosen.paint_field = paint_field;
#endif
#ifdef MORPH_FEATURE_EVENT
  chosen.run_handler = run_handler;
  chosen.focus_near = focus_near;
  chosen.drop_lost_focus = drop_lost_focus;
  chosen.handle_key = handle_key;
#endif
#ifdef MORPH_FEATURE_REACTIVITY
  chosen.bind_attributes = bind_attributes;
  chosen.mount_conditional = mount_conditional;
  chosen.mount_list = mount_list;
  chosen.mount_array = mount_array;
  chosen.mount_component = mount_component;
#endif
#ifdef MORPH_FEATURE_COMPUTED_STYLE
  chosen.parse_declaration = parse_declaration;
#endif
  return chosen;
}();

}  // namespace morph::ui
