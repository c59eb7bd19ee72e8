#include "logic/values.h"

#include "logic/component.h"
#include "logic/logic.h"
#include "morph/js/value.h"

namespace morph::ui {

// The exports of native.ts.
extern "C" {
Value morph_ui_js_kind(Value);
Value morph_ui_js_slots(Value);
Value morph_ui_js_key(Value);
Value morph_ui_js_items(Value);
Value morph_ui_js_deps(Value);
Value morph_ui_js_item_keys(Value, Value);
Value morph_ui_js_view_keys(Value);
Value morph_ui_js_style(Value);
Value morph_ui_js_attributes(Value);
Value morph_ui_js_component(Value, Value);
Value morph_ui_js_handle(Value handler, Value details);
Value morph_ui_js_fail(Value);
Value morph_ui_js_next_timer();
Value morph_ui_js_run_timer();
Value morph_ui_js_set_clock(Value);
}

namespace {

js::Value js_of(Value value) { return js::Value(value.word); }
Value of(js::Value value) { return {value.word()}; }
js::Value string(Str text) {
  return js::Value::string({text.data, static_cast<size_t>(text.size)});
}

}  // namespace

Value number(double n) { return of(js::Value::number(n)); }

bool is_nullish(Value value) { return js_of(value).is_undefined() || js_of(value).is_null(); }
bool is_false(Value value) { return value.word == js::Value::boolean(false).word(); }
bool is_truthy(Value value) { return js_of(value).to_boolean(); }
bool is_function(Value value) { return js_of(value).is_function(); }
bool same_value(Value a, Value b) { return a.word == b.word || js_of(a).is(js_of(b)); }

Str text_of(Value value) {
  const std::string text = js_of(value).to_string();
  if (text.size() > INT32_MAX / 2) out_of_memory();
  return (Buffer() << Str(text.data(), static_cast<int>(text.size()))).str();
}

int length_of(Value array) { return static_cast<int>(js_of(array).length()); }
Value item_at(Value array, int index) { return of(js_of(array).at(index)); }
Value call(Value function) { return of(js_of(function)()); }
Value call(Value function, Value a) { return of(js_of(function)({js_of(a)})); }
Value call(Value function, Value a, Value b) { return of(js_of(function)({js_of(a), js_of(b)})); }

void throw_error(Str message) {
  morph_ui_js_fail(of(string(message)));
  __builtin_unreachable();
}

int kind_of(Value value) { return static_cast<int>(js_of(morph_ui_js_kind(value)).to_number()); }
Value slots_of(Value view) { return morph_ui_js_slots(view); }
Value key_of(Value view) { return morph_ui_js_key(view); }
Value items_of(Value list) { return morph_ui_js_items(list); }
Value deps_of(Value list) { return morph_ui_js_deps(list); }
Value keys_of_items(Value items, Value key) { return morph_ui_js_item_keys(items, key); }
Value keys_of_views(Value items) { return morph_ui_js_view_keys(items); }
Value style_entries(Value object) { return morph_ui_js_style(object); }
Value attribute_entries(Value object) { return morph_ui_js_attributes(object); }
Value no_props() { return of(js::Value::object()); }
Value call_component(Value component, Value props) {
  return morph_ui_js_component(component, props);
}

void call_handler(Value handler, Event& event) {
  const Element& target = *event.target;
  const auto flag = js::Value::boolean;
  const js::Value details = js::Value::array();
  for (const js::Value detail :
       {string(kEventNames[event.type]), js::Value::number(floorf(known_or(event.at.x, 0))),
        js::Value::number(floorf(known_or(event.at.y, 0))), string(event.key),
        flag(event.modifiers.control), flag(event.modifiers.shift), flag(event.modifiers.alt),
        string(target.field ? target.field->now.value : Str()), string(target.id)}) {
    details.push(detail);
  }
  const int outcome = static_cast<int>(js_of(morph_ui_js_handle(handler, of(details))).to_number());
  event.stopped = outcome & 1;
  event.prevented = event.prevented || outcome & 2;
}

double next_timer() {
  return logic.stopped ? kInfinity : js_of(morph_ui_js_next_timer()).to_number();
}
void run_timer() { morph_ui_js_run_timer(); }
void set_timer_clock(double now) {
  if (!logic.stopped) morph_ui_js_set_clock(number(now));
}

}  // namespace morph::ui
