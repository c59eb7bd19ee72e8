#include "input/events.h"

#include "layout/layout.h"
#include "logic/logic.h"
#include "optional.h"
#include "paint/display.h"
#include "style/cascade.h"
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

Element* tab_start;    // where Tab goes on from when nothing has the focus
Element* held_button;  // Space is down on it

Element* live(Element* element) {
  while (element && element->gone) element = element->parent;
  return element;
}

bool is_within(const Element* element, const Element* ancestor) {
  while (element && element != ancestor) element = element->parent;
  return element;
}

bool in_disabled(const Element* element) {
  while (element && !(element->states & kDisabled)) element = element->parent;
  return element;
}

bool is_focusable(const Element& element) {
  if (element.gone || element.states & kDisabled ||
      !(element.states & kEnabled || element.has_tab_index))
    return false;
  for (const Element* at = &element; at; at = at->parent) {
    if (at->style->display == kNone) return false;
  }
  return element.style->text.visibility == kVisible;
}

// move_state takes a state from one element and its ancestors, and gives it to another's.
void move_state(int state, Element* from, Element* to) {
  for (Element* at = from; at && !is_within(to, at); at = at->parent) set_state(*at, state, false);
  for (Element* at = to; at; at = at->parent) set_state(*at, state, true);
}

// deliver runs the handlers of an event, and reports whether its default action should follow.
bool deliver(Event event) {
  const bool crossing = event.type == kMouseEnter || event.type == kMouseLeave;
  if (!event.target || event.target->gone || in_disabled(event.target)) return false;
  const bool bubbles = !crossing && event.type != kFocusIn && event.type != kBlur;
  for (Element* at = event.target; at && !event.stopped; at = bubbles ? at->parent : nullptr)
    run_handler(*at, event);
  return !event.prevented;
}

bool dispatch(const Event& event) {
  const bool proceed = deliver(event);
  settle();
  return proceed;
}

Event pointer_event(EventType type, Element* target, Modifiers modifiers = {}) {
  return {type, target, pointer.at, {}, modifiers};
}

void enter(Element* element, const Element* from) {
  if (!element || is_within(from, element)) return;
  enter(element->parent, from);
  deliver(pointer_event(kMouseEnter, element));
}

// update_hover reports whether the pointer is over something else than it was.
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

void mark_focus(Element* to, bool by_key) {
  Element* from = document.focused;
  document.focused = to;
  if (from) set_state(*from, kFocus | kFocusVisible, false);
  if (to) set_state(*to, by_key || to->field ? kFocus | kFocusVisible : kFocus, true);
  move_state(kFocusWithin, from, to);
}

void focus(Element* to, bool by_key) {
  Element* from = document.focused;
  if (from == to) return;
  mark_focus(nullptr, false);
  dispatch({kBlur, from, {}, {}, {}});
  if (!to || !is_focusable(*to)) return;
  mark_focus(tab_start = to, by_key);
  dispatch({kFocusIn, to, {}, {}, {}});
}

// reveal scrolls an element into sight: to the middle if it was wholly out, else just enough.
void reveal(const Element& element) {
  for (Box* scroller = element.container; scroller; scroller = scroller->container) {
    const Rect port = scroller->rect().inside(scroller->style->border);
    const Rect own = (to_window(*scroller).inverse() * to_window(element)).map(element.rect());
    Point by;
    for (const Axis axis : kAxes) {
      const float before = own.origin()[axis] - port.origin()[axis];
      const float after = before + own.size()[axis] - port.size()[axis];
      const bool hidden = before >= port.size()[axis] || after <= -port.size()[axis];
      by[axis] =
          hidden ? (before + after) / 2 : clamp(0, smaller(before, after), larger(before, after));
    }
    scroll_to(*scroller, scroller->scroll + by);
  }
}

void list_tab_stops(Element& element, const Element* from, Vec<Element*>& stops, int& before) {
  if (&element == from) before = stops.size();
  if (!element.skips_tab && is_focusable(element)) stops.push(&element);
  for (Node* child : element.children) {
    if (child->element()) list_tab_stops(*child->element(), from, stops, before);
  }
}

void tab(bool backwards) {
  Element* from = document.focused ? document.focused : tab_start;
  Vec<Element*> stops;
  int before = 0;
  list_tab_stops(*document.html, from, stops, before);
  if (stops.empty()) return;
  const int next = backwards ? before - 1 + stops.size() : before + (stops.index_of(from) >= 0);
  Element& to = *stops[next % stops.size()];
  if (to.field) to.field->now = {to.field->now.value, to.field->now.value.size, 0};
  document.changed = true;
  reveal(to);
  focus(&to, true);
}

// edit lets the focused input act on an event, and tells the program if its text has changed.
void edit(const Event& event) {
  Element* element = document.focused;
  if (!element || !element->field) return;
  document.changed = true;
  if (!features.edit(*element, event)) return;
  deliver({kInput, element, {}, {}, event.modifiers});
  deliver({kChange, element, {}, {}, event.modifiers});
  settle();
  Field& field = *element->field;
  if (field.bound && field.now.value != field.bound_value) {
    field.now = {field.bound_value, field.bound_value.size, field.bound_value.size};
    document.changed = true;
  }
}

Point pointer_in(const Box& box) { return to_window(box).inverse().map(pointer.at); }

bool grab_scrollbar() {
  for (Box* box = pointer.over; box; box = box->container) {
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
  Point to = box.scroll;
  to[axis] = (pointer_in(box)[axis] - pointer.grip - bar.track.origin()[axis]) /
             (bar.track.size()[axis] - bar.thumb.size()[axis]) * scroll_range(box)[axis];
  if (known(to[axis])) scroll_to(box, to);
}

Element* key_target() {
  if (document.focused) return document.focused;
  for (Node* child : document.html->children) {
    if (child->element() && child->element()->plan->tag == "body") return child->element();
  }
  return document.html;
}

}  // namespace

void settle() {
  // Hovering can move what is hovered, for ever. Browsers then flicker; this stops.
  constexpr int kHoverRounds = 4;
  for (int round = 0;; round++) {
    flush_logic();
    update_children();
    update_styles();
    if (document.focused && !is_focusable(*document.focused)) mark_focus(nullptr, false);
    update_styles();
    update_layout();
    if (round == kHoverRounds || !update_hover()) return;
  }
}

void tick(double now) {
  if (now <= document.now) return;
  set_timer_clock(document.now = now);
  for (Element* element : document.moving.take()) invalidate_style(*element, false);
}

void move_pointer(Point to) {
  pointer.at = to;
  if (pointer.scroller) drag_scrollbar();
  if (pointer.is_down && pointer.pressed == document.focused && known(to.x)) {
    edit(pointer_event(kMouseDown, pointer.pressed, {false, true, false}));  // dragging selects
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
  Element* to = live(target);
  while (to && !is_focusable(*to)) to = to->parent;
  focus(to, false);
  if (!to) tab_start = target;
  edit(pointer_event(count == 2 ? kDoubleClick : kMouseDown, target, modifiers));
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
  // The window scrolls under what is fixed, too.
  const auto outer = [](Box* box) {
    return box->container || box == document.viewport ? box->container : document.viewport;
  };
  for (Box* box = pointer.over; box; box = outer(box)) {
    Point to = box->scroll;
    for (const Axis axis : kAxes) {
      if (box->style->overflow[axis] != kHidden) to[axis] += by[axis];
    }
    if (scroll_to(*box, to)) break;
  }
  settle();
}

void press_key(Str key, Modifiers modifiers) {
  const Event event = {kKeyDown, key_target(), {}, key, modifiers};
  if (!dispatch(event)) return;
  Element* focused = document.focused;
  if (key == "Tab") {
    tab(modifiers.shift);
  } else if (focused && focused->widget == Element::kButton) {
    if (key == "Enter") dispatch({kClick, focused, {}, {}, modifiers});
    if (key == " ") held_button = focused;
  } else {
    edit(event);
  }
  settle();
}

void release_key(Str key, Modifiers modifiers) {
  const bool proceed = dispatch({kKeyUp, key_target(), {}, key, modifiers});
  if (key != " ") return;
  if (proceed && held_button == document.focused)
    dispatch({kClick, held_button, {}, {}, modifiers});
  held_button = nullptr;
}

Keyword cursor() { return pointer.over ? pointer.over->style->text.cursor : kDefault; }

}  // namespace morph::ui
