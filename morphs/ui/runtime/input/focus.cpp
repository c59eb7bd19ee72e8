#include "input/focus.h"

#include "input/dispatch.h"
#include "layout/layout.h"
#include "layout/scroll.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

Element* tab_start;    // where Tab goes on from when nothing has the focus
Element* held_button;  // Space is down on it

bool is_focusable(const Element& element) {
  if (element.gone || element.states & kDisabled ||
      !(element.states & kEnabled || element.has_tab_index))
    return false;
  for (const Element* at = &element; at; at = at->parent) {
    if (at->style->display == kNone) return false;
  }
  return element.style->text.visibility == kVisible;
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

void after_key_down(const Event& event) {
  Element* focused = document.focused;
  if (event.key == "Tab") {
    tab(event.modifiers.shift);
  } else if (focused && focused->widget == Element::kButton) {
    if (event.key == "Enter") dispatch({kClick, focused, {}, {}, event.modifiers});
    if (event.key == " ") held_button = focused;
  } else {
    edit_focused(event);
  }
  settle();
}

}  // namespace

void focus_near(Element* pressed) {
  Element* to = pressed;
  while (to && !is_focusable(*to)) to = to->parent;
  focus(to, false);
  if (!to) tab_start = pressed;
}

void hand_focus_to(Element& element, bool visibly) { mark_focus(tab_start = &element, visibly); }

void drop_lost_focus() {
  if (!is_focusable(*document.focused)) mark_focus(nullptr, false);
}

void handle_key(EventType type, Str key, Modifiers modifiers) {
  const Event event = {
      type, document.focused ? document.focused : document.body, {}, key, modifiers};
  const bool proceed = dispatch(event);
  if (type == kKeyDown) {
    if (proceed) after_key_down(event);
  } else if (key == " ") {
    if (proceed && held_button == document.focused)
      dispatch({kClick, held_button, {}, {}, modifiers});
    held_button = nullptr;
  }
}

}  // namespace morph::ui
