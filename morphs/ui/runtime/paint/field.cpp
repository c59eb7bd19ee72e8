// An input's text, selection and caret.
#include "input/ruler.h"
#include "paint/painter.h"

namespace morph::ui {

void paint_field(const Painter& painter, const Item& item) {
  Field& field = *item.element->field;
  const Style& style = *item.style;
  const Rect content = item.rect;
  const bool focused = item.element->states & kFocus;
  const Ruler ruler(field, style);
  const float caret = ruler.x_of(field.now.caret), anchor = ruler.x_of(field.now.anchor);
  field.scroll = focused ? larger(0, clamp(field.scroll, caret - content.width() + 1, caret)) : 0;
  const float left = content.left + ruler.start(content.width()),
              baseline = item.element->first_baseline;
  const Metrics metrics = metrics_of(style);
  const auto band = [&](float from, float to) {
    return Shape{painter.snapped({left + from, baseline - metrics.ascent, left + to,
                                  baseline + metrics.descent}),
                 {}};
  };
  painter.clip({content.left, 0, content.right + 1, item.element->size.y});
  if (focused)
    painter.fill(band(smaller(caret, anchor), larger(caret, anchor)), {51, 144, 255, 0.35f});
  if (field.now.value.empty()) {
    Field hint;
    hint.now.value = field.placeholder;
    const Ruler own(hint, *field.placeholder_style);
    painter.write(own.word, 0, own.word.glyphs.size(),
                  {content.left + own.start(content.width()), baseline}, *field.placeholder_style);
  }
  painter.write(ruler.word, 0, ruler.word.glyphs.size(), {left, baseline}, style);
  if (focused && caret == anchor) painter.fill(band(caret, caret + 1), style.text.color);
}

}  // namespace morph::ui
