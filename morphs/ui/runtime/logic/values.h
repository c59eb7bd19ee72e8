// What this runtime needs of the program's values. values.cpp gets it from morph/js/value.h and
// from library/morph/native.ts. Any of these may run the program's code, and so throw.
#pragma once

#include "base/text.h"

namespace morph::ui {

struct Event;

// Value is any JavaScript value. All zero is undefined.
struct Value {
  void* word;
};

// as_value wraps something of this runtime, which the program only ever hands back.
inline Value as_value(void* pointer) { return {pointer}; }
Value number(double n);

bool is_nullish(Value value);
bool is_false(Value value);
bool is_truthy(Value value);
bool is_function(Value value);
// same_value is Object.is.
bool same_value(Value a, Value b);
Str text_of(Value value);

int length_of(Value array);
Value item_at(Value array, int index);
Value call(Value function);
Value call(Value function, Value a);
Value call(Value function, Value a, Value b);
[[noreturn]] void throw_error(Str message);

// kind_of says how a value is shown: as one of these, or as a view, for which it gives twice the
// id of the template, plus 1 if the view is live.
enum { kNothing = -1, kString = -2, kArray = -3 };
int kind_of(Value value);
Value slots_of(Value view);
Value key_of(Value view);

// items_of gives the array that `list.map` would go through, and deps_of a copy of an effect's
// list.
Value items_of(Value list);
Value deps_of(Value list);
// Each gives an array of keys. An undefined `key` gives none.
Value keys_of_items(Value items, Value key);
Value keys_of_views(Value items);

// Each gives names and values in turn. The names are those of CSS and of HTML.
Value style_entries(Value object);
Value attribute_entries(Value object);

Value no_props();
Value call_component(Value component, Value props);
void call_handler(Value handler, Event& event);

}  // namespace morph::ui
