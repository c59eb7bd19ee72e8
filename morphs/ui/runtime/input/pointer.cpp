// The pointer: hovering, pressing, the wheel, and dragging scrollbars.
#include "input/dispatch.h"
#include "layout/layout.h"
#include "layout/scroll.h"
#include "optional.h"
#include "paint/display.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

struct Pointer {
  Point at = {kUnknown, kUnknown};
  Element *over = nullptr, *pressed = nullptr;
  bool is_down = false;
  // A scrollbar that is being dragged, and where its thumb was taken hold of.
  Box* scroller = nullptr;
  Axis axis = kY;
  float grip = 0;
} pointer;

Event pointer_event(EventType type, Element* target, Modifiers modifiers = {}) {
  return {type, target, pointer.at, {}, modifiers};
}

void enter(Element* element, const Element* from) {
  if (!element || is_within(from, element)) return;
  enter(element->parent, from);
  deliver(pointer_event(kMouseEnter, element));
}

Point pointer_in(const Box& box) { return to_window(box).inverse().map(pointer.at); }

// The window scrolls under what is fixed, too.
Box* outer_scroller(Box* box) {
  return box->container || box == document.viewport ? box->container : document.viewport;
}

bool grab_scrollbar() {
  for (Box* box = pointer.over; box; box = outer_scroller(box)) {
    for (const Axis axis : kAxes) {
      const Rect thumb = scrollbar_of(*box, axis).thumb;
      if (!thumb.contains(pointer_in(*box))) continue;
      pointer.scroller = box;
      pointer.axis = axis;
      pointer.grip = pointer_in(*box)[axis] - thumb.origin()[axis];
      return true;
    }
  }
  return false;
}

void drag_scrollbar() {
  Box& box = *pointer.scroller;
  const Axis axis = pointer.axis;
  const Scrollbar bar = scrollbar_of(box, axis);
  const Rect range = scroll_range(box);
  const float share = (pointer_in(box)[axis] - pointer.grip - bar.track.origin()[axis]) /
                      (bar.track.size()[axis] - bar.thumb.size()[axis]);
  Point to = box.scroll;
  to[axis] = range.origin()[axis] + share * range.size()[axis];
  if (known(to[axis])) scroll_to(box, to);
}

}  // namespace

bool update_hover() {
  Element *from = pointer.over, *to = element_at(pointer.at);
  if (from == to) return false;
  pointer.over = to;
  move_state(kHover, from, to);
  for (Element* at = from; at && !is_within(to, at); at = at->parent)
    deliver(pointer_event(kMouseLeave, at));
  enter(to, from);
  return true;
}

void move_pointer(Point to) {
  pointer.at = to;
  if (pointer.scroller) drag_scrollbar();
  if (pointer.is_down && pointer.pressed == document.focused && known(to.x)) {
    edit_focused(
        pointer_event(kMouseDown, pointer.pressed, {false, true, false}));  // dragging selects
  }
  settle();
}

void press_pointer(Modifiers modifiers, int count) {
  if (grab_scrollbar()) return;
  Element* target = pointer.over;
  move_state(kActive, pointer.pressed, target);
  pointer.pressed = target;
  pointer.is_down = true;
  if (!dispatch(pointer_event(kMouseDown, target, modifiers)) && !in_disabled(target)) return;
  if (features.focus_near) features.focus_near(target);
  edit_focused(pointer_event(count == 2 ? kDoubleClick : kMouseDown, target, modifiers));
  settle();
}

void release_pointer(Modifiers modifiers, int count) {
  Element *pressed = pointer.pressed, *released = pointer.over;
  const bool was_scrolling = pointer.scroller;
  pointer.pressed = nullptr;
  pointer.scroller = nullptr;
  pointer.is_down = false;
  if (was_scrolling) return;
  move_state(kActive, pressed, nullptr);
  dispatch(pointer_event(kMouseUp, released, modifiers));
  Element* common = pressed && !pressed->gone && released && !released->gone ? pressed : nullptr;
  while (common && !is_within(released, common)) common = common->parent;
  dispatch(pointer_event(kClick, common, modifiers));
  if (count == 2) dispatch(pointer_event(kDoubleClick, common, modifiers));
}

void turn_wheel(Point by) {
  for (Box* box = pointer.over; box; box = outer_scroller(box)) {
    Point to = box->scroll;
    for (const Axis axis : kAxes) {
      if (box->style->overflow[axis] != kHidden) to[axis] += by[axis];
    }
    if (scroll_to(*box, to)) break;
  }
  settle();
}

Keyword cursor() { return pointer.over ? pointer.over->style->text.cursor : kDefault; }

}  // namespace morph::ui
