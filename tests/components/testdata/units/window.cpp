#include "host/report.h"
#include "input/editor.h"
#include "layout/scroll.h"
#include "paint/canvas.h"

namespace morph::ui {
namespace {

CASE(an_input_keeps_to_its_length_and_undoes_a_run_of_keys) {
  Element& input = *element_with_id("field");
  const auto key = [&](Str name, bool control = false) {
    return edit(input, {kKeyDown, &input, {}, name, {control, false, false}});
  };
  CHECK(key("a") && key("😀") && key("b") && !key("😀"));
  CHECK(!key("ArrowLeft") && key("Backspace") && input.field->now.value == "ab");
  CHECK(key("z", true) && input.field->now.value == "a😀b");
  CHECK(key("z", true) && input.field->now.value.empty() && !key("z", true));
}

CASE(only_what_has_changed_is_painted) {
  Canvas canvas;
  CHECK(canvas.repaint().size() == Point{800, 600} && canvas.repaint().empty());
  const Rect lamp = window_rect(*element_with_id("lamp"));
  move_pointer(lamp.centre());
  const Rect area = canvas.repaint();
  CHECK(area.origin() == lamp.grown(1).origin() && area.end() == lamp.grown(1).end());
}

CASE(a_reversed_column_scrolls_up_from_its_end) {
  Element& log = *element_with_id("log");
  CHECK(scrollbar_of(log, kY).thumb.bottom == 40 && scrollbar_of(log, kX).track.empty());
  CHECK(!scroll_to(log, {0, 10}) && scroll_to(log, {0, -1000}) && log.scroll.y == 40 - 96);
  CHECK(scrollbar_of(log, kY).thumb.top == 0);
}

}  // namespace
}  // namespace morph::ui
