#include "morph/js/value.h"

using morph::js::Value;
using morph::js::Word;

namespace {

std::string describe(Value v) {
  if (v.is_number()) return "number " + Value::number(v.to_number()).to_string();
  if (v.is_string()) return "string " + v.to_string();
  if (v.is_array()) return "array of " + std::to_string(v.length());
  if (v.is_function()) return "function";
  return v.is_object() ? "object " + v.get("name").to_string() : "other " + v.to_string();
}

}  // namespace

extern "C" Word morph_native_describe(Word word) {
  return Value::string(describe(Value(word))).word();
}

extern "C" Word morph_native_each(Word list, Word function) {
  const Value items(list), convert(function), results = Value::array();
  if (!items.is_array()) morph::js::throw_type_error("not an array");
  for (size_t i = 0; i < items.length(); i++) {
    results.push(convert({items.at(i), Value::number(static_cast<double>(i))}));
  }
  return results.word();
}
