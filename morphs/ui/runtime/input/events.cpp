#include "input/events.h"

#include "input/dispatch.h"
#include "layout/layout.h"
#include "logic/logic.h"
#include "optional.h"
#include "style/cascade.h"
#include "tree/document.h"

namespace morph::ui {

bool is_within(const Element* element, const Element* ancestor) {
  while (element && element != ancestor) element = element->parent;
  return element;
}

bool in_disabled(const Element* element) {
  while (element && !(element->states & kDisabled)) element = element->parent;
  return element;
}

void move_state(int state, Element* from, Element* to) {
  for (Element* at = from; at && !is_within(to, at); at = at->parent) set_state(*at, state, false);
  for (Element* at = to; at; at = at->parent) set_state(*at, state, true);
}

bool deliver(Event event) {
  const bool crossing = event.type == kMouseEnter || event.type == kMouseLeave;
  if (!event.target || event.target->gone || in_disabled(event.target)) return false;
  const bool bubbles = !crossing && event.type != kFocusIn && event.type != kBlur;
  for (Element* at = event.target; at && !event.stopped; at = bubbles ? at->parent : nullptr) {
    if (features.run_handler) features.run_handler(*at, event);
  }
  return !event.prevented;
}

bool dispatch(const Event& event) {
  const bool proceed = deliver(event);
  settle();
  return proceed;
}

void edit_focused(const Event& event) {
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

void settle() {
  // Hovering can move what is hovered, for ever. Browsers then flicker; this stops.
  constexpr int kHoverRounds = 4;
  for (int round = 0;; round++) {
    flush_logic();
    update_children();
    update_styles();
    if (document.focused) features.drop_lost_focus();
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

void press_key(Str key, Modifiers modifiers) {
  if (features.handle_key) features.handle_key(kKeyDown, key, modifiers);
}

void release_key(Str key, Modifiers modifiers) {
  if (features.handle_key) features.handle_key(kKeyUp, key, modifiers);
}

}  // namespace morph::ui
