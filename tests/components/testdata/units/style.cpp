#include "paint/shape.h"
#include "style/parse.h"
#include "style/transform.h"
#include "tree/node.h"

namespace morph::ui {
namespace {

Style styled(Str property, Str value) {
  Vec<Declaration> declarations;
  parse_declaration(property, value, declarations);
  Style style;
  for (const Declaration& d : declarations) set_property(*d.property, *d.value, style, Style());
  return style;
}

CASE(no_two_longhands_share_a_name_or_a_place) {
  bool apart = true;
  for (const Property& a : kProperties) {
    apart = apart && find_property(a.name) == &a && a.offset + a.size <= sizeof(Style);
    for (const Property& b : kProperties)
      apart = apart && (&a == &b || a.offset + a.size <= b.offset || b.offset + b.size <= a.offset);
  }
  CHECK(apart);
}

CASE(a_bad_declaration_sets_nothing) {
  for (const Str value :
       {"", "1px /", "/ 1px", "1px 2px 3px 4px 5px", "-1px", "red", "calc(1px +)"}) {
    Vec<Declaration> declarations;
    parse_declaration("border-radius", value, declarations);
    CHECK(declarations.empty());
  }
}

CASE(a_percentage_of_the_unknown_is_unknown) {
  const Length width = styled("width", "calc(50% - 1em)").size[kX];
  CHECK(width.of(100) == 34 && !known(width.of(kUnknown)));
  CHECK(!known(styled("width", "0%").size[kX].of(kUnknown)));
}

CASE(margins_collapse_to_the_largest_of_each_sign) {
  CHECK(Strut().with(5).with(-2).with(Strut().with(9).with(-3)).sum() == 6);
}

CASE(radii_that_overlap_shrink_together) {
  const Shape shape = shape_of(styled("border-radius", "100px / 50px"), {0, 0, 100, 100});
  CHECK(shape.radii[2] == Point{50, 25});
  CHECK(shape.contains({50, 1}) && shape.contains({1, 25}) && !shape.contains({5, 5}));
}

CASE(like_transforms_blend_by_argument_and_others_by_matrix) {
  const auto halfway = [](Str from, Str to) {
    Style style = styled("transform-origin", "0 0");
    style.transform = blend_transforms(styled("transform", from).transform,
                                       styled("transform", to).transform, 0.5f, {});
    return flat_transform(style, {}).map(Point{1, 0});
  };
  CHECK(near(halfway("none", "rotate(360deg)").x, -1));
  const Point mixed = halfway("scale(3)", "rotate(90deg)");
  CHECK(near(mixed.x, sqrtf(2)) && near(mixed.y, sqrtf(2)));
}

}  // namespace
}  // namespace morph::ui
