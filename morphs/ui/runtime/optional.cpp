#include "optional.h"

#include "input/editor.h"
#include "layout/layout.h"
#include "paint/paint.h"
#include "paint/picture.h"
#include "style/motion.h"
#include "style/parse.h"
#include "style/transform.h"

namespace morph::ui {

constexpr Features features = [] {
  Features chosen{};
#ifdef MORPH_FEATURE_FLEX
  chosen.lay_out_flex = lay_out_flex;
  chosen.flex_widths = flex_widths;
#endif
#ifdef MORPH_FEATURE_POSITION
  chosen.lay_out_positioned = lay_out_positioned;
#endif
#ifdef MORPH_FEATURE_SHADOW
  chosen.paint_shadow = paint_shadow;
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
#endif
#ifdef MORPH_FEATURE_INPUT
  chosen.edit = edit;
  chosen.paint_field = paint_field;
#endif
#ifdef MORPH_FEATURE_REACTIVITY
  chosen.parse_declaration = parse_declaration;
#endif
  return chosen;
}();

}  // namespace morph::ui
