// Conversion between the program's values and morph::Value.
#include <charconv>
#include <cmath>
#include <mutex>
#include <unordered_map>

#include "interop.h"
#include "morph/js/value.h"

// It gives the keys of a plain object, true for a typed array, and otherwise undefined.
extern "C" void* morph_ui_js_keys(void* value);

namespace morph {
namespace {

constexpr int kDeepest = 2000;

// Pin is the place in a bridge of something that C++ refers to. It may be let go on any thread,
// so the place is freed later.
struct Pin {
  uint64_t bridge;
  int index;
};

std::mutex released_lock;
std::vector<Pin>& released_pins() {
  static auto* pins = new std::vector<Pin>();
  return *pins;
}

void release(const Pin* pin) {
  const std::lock_guard hold(released_lock);
  released_pins().push_back(*pin);
  delete pin;
}

int free_place() {
  std::vector<Pin> released;
  {
    const std::lock_guard hold(released_lock);
    released.swap(released_pins());
  }
  for (const Pin pin : released) {
    if (pin.bridge == ui::bridge.serial) ui::bridge.pins[ui::bridge.free_pins.push(pin.index)] = {};
  }
  if (!ui::bridge.free_pins.empty()) return ui::bridge.free_pins.pop();
  ui::bridge.pins.push({});
  return ui::bridge.pins.size() - 1;
}

const char* const kKindNames[] = {"undefined", "null",       "a boolean",
                                  "a number",  "a string",   "an array",
                                  "an object", "a function", "an instance of a class"};

}  // namespace

void Value::refuse(Kind wanted) const {
  throw TypeError(std::string("expected ") + kKindNames[wanted] + ", but got " + kKindNames[kind_]);
}

void Value::refuse_integer(long long least, unsigned long long most) const {
  char digits[32];
  std::string got(digits, std::to_chars(digits, std::end(digits), number_).ptr);
  if (std::isnan(number_)) got = "NaN";
  if (std::isinf(number_)) got = number_ < 0 ? "-Infinity" : "Infinity";
  throw TypeError("expected a whole number from " + std::to_string(least) + " to " +
                  std::to_string(most) + ", but got " + got);
}

Value Crossing::refer_to(ui::Value value) {
  const int index = free_place();
  ui::bridge.pins[index] = value;
  return {ui::is_function(value) ? Value::kFunction : Value::kOther,
          std::shared_ptr<const Pin>(new Pin{ui::bridge.serial, index}, release)};
}

// Seen has each array and object copied once, however many paths lead to it.
struct Crossing::Seen {
  std::unordered_map<void*, Value> copies;  // undefined while it is being made
  ui::Vec<void*> kept;                      // so that no other object gets one of those addresses
};

Value Crossing::out(ui::Value value) {
  Seen seen;
  return out(value, seen, 0);
}

// Where an array or an object is inside itself, it is referred to.
Value Crossing::out(ui::Value value, Seen& seen, int depth) {
  const js::Value from(value.word);
  if (from.is_undefined()) return {};
  if (from.is_null()) return nullptr;
  if (from.is_boolean()) return from.to_boolean();
  if (from.is_number()) return from.to_number();
  if (from.is_string()) return from.to_string();
  const js::Value keys =
      from.is_array() ? js::Value::boolean(true) : js::Value(morph_ui_js_keys(value.word));
  if (keys.is_undefined()) return refer_to(value);
  const auto [entry, is_new] = seen.copies.try_emplace(value.word);
  Value& copy = entry->second;
  if (!is_new) return copy.kind() == Value::kUndefined ? refer_to(value) : copy;
  if (depth == kDeepest) js::throw_range_error("a value for C++ is nested over 2000 deep");
  seen.kept.push(value.word);
  const auto part = [&](js::Value inner) { return out({inner.word()}, seen, depth + 1); };
  Value::Items items;
  Value::Fields fields;
  if (keys.is_array()) {
    for (size_t i = 0; i < keys.length(); i++) {
      fields.emplace_back(keys.at(i).to_string(), part(from.get(keys.at(i))));
    }
  } else {
    items.reserve(from.length());
    for (size_t i = 0; i < from.length(); i++) items.push_back(part(from.at(i)));
  }
  return copy = keys.is_array() ? Value::object(std::move(fields)) : Value::array(std::move(items));
}

ui::Value Crossing::in(const Value& value) {
  js::Value made;
  switch (value.kind()) {
    case Value::kUndefined:
      break;
    case Value::kNull:
      made = js::Value::null();
      break;
    case Value::kBoolean:
      made = js::Value::boolean(value.as<bool>());
      break;
    case Value::kNumber:
      made = js::Value::number(value.as<double>());
      break;
    case Value::kString:
      made = js::Value::string(value.as<std::string_view>());
      break;
    case Value::kArray:
      made = js::Value::array();
      for (const Value& item : value.items()) made.push(js::Value(in(item).word));
      break;
    case Value::kObject:
      made = js::Value::object();
      for (const auto& [name, field] : value.fields()) made.set(name, js::Value(in(field).word));
      break;
    case Value::kFunction:
    case Value::kOther:
      // What belonged to logic that has been replaced is undefined.
      const Pin& pin = *static_cast<const Pin*>(value.data_.get());
      if (pin.bridge == ui::bridge.serial) return ui::bridge.pins[pin.index];
  }
  return {made.word()};
}

}  // namespace morph
