// JavaScript values, for the native code of a package that requires the `js` family.
//
// The functions that are not inline are part of the program: the package's library code must call
// `connectNative` of native.ts. They run only on the main thread, and any may run the program's
// code and so throw. Let such an exception pass, or catch it with `catch (...)` and rethrow it.
//
// The collector must see a Value: keep it on the stack, in static data, or in morph::allocate.
#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>

namespace morph::js {

// A Word is a value as it crosses to and from the program: a `ptr` in a symbol's signature.
using Word = void*;

extern "C" {
Word morph_js_call(Word function, Word self, Word count, const void* arguments);
Word morph_js_get(Word object, Word key);
Word morph_js_set(Word object, Word key, Word value);
Word morph_js_is(Word a, Word b);
Word morph_js_truthy(Word value);
Word morph_js_to_number(Word value);
Word morph_js_to_string(Word value);
Word morph_js_from_utf8(const char* bytes, Word size);
Word morph_js_to_utf8(Word text, char* bytes);
Word morph_js_new_object();
Word morph_js_new_array();
Word morph_js_throw(Word value);
Word morph_js_throw_error(Word is_range, Word message);
}

// Value is any JavaScript value. The default is undefined, as zeroed memory is.
class Value {
 public:
  Value() : word_(nullptr) {}
  explicit Value(Word word) : word_(word) {}
  Word word() const { return word_; }

  static Value null() { return from_bits(kNull); }
  static Value boolean(bool b) { return from_bits(kFalse + b); }
  static Value number(double x) {
    uint64_t bits = kQuietNaN;  // other NaNs could pass for addresses
    if (x == x) std::memcpy(&bits, &x, sizeof bits);
    return from_bits(bits + kNumberOffset);
  }
  // What is not valid UTF-8 becomes U+FFFD.
  static Value string(std::string_view utf8) {
    return Value(morph_js_from_utf8(utf8.data(), number(static_cast<double>(utf8.size())).word_));
  }
  static Value object() { return Value(morph_js_new_object()); }
  static Value array() { return Value(morph_js_new_array()); }

  bool is_undefined() const { return bits() == 0; }
  bool is_null() const { return bits() == kNull; }
  bool is_boolean() const { return (bits() | 1) == kFalse + 1; }
  bool is_number() const { return bits() >= kNumberOffset; }
  bool is_string() const { return kind() == kString; }
  bool is_array() const { return kind() == kArray; }
  bool is_function() const { return kind() == kFunction; }
  // True of arrays and functions too, but not of null.
  bool is_object() const { return kind() > kString; }

  // These convert as Boolean(v), Number(v) and String(v) do.
  bool to_boolean() const { return Value(morph_js_truthy(word_)).bits() == kFalse + 1; }
  double to_number() const {
    const uint64_t raw = (is_number() ? bits() : Value(morph_js_to_number(word_)).bits());
    const uint64_t unboxed = raw - kNumberOffset;
    double x;
    std::memcpy(&x, &unboxed, sizeof x);
    return x;
  }
  // A lone surrogate becomes U+FFFD.
  std::string to_string() const {
    const Value text(morph_js_to_string(word_));
    std::string bytes(text.length() * 3, '\0');
    const Value size(morph_js_to_utf8(text.word_, bytes.data()));
    bytes.resize(static_cast<size_t>(size.to_number()));
    return bytes;
  }

  // Of a string or an array, and of nothing else.
  size_t length() const { return static_cast<size_t>(static_cast<const Cell*>(word_)->length); }

  Value get(Value key) const { return Value(morph_js_get(word_, key.word_)); }
  Value get(std::string_view name) const { return get(string(name)); }
  Value at(size_t index) const { return get(number(static_cast<double>(index))); }
  void set(Value key, Value value) const { morph_js_set(word_, key.word_, value.word_); }
  void set(std::string_view name, Value value) const { set(string(name), value); }
  void push(Value item) const { set(number(static_cast<double>(length())), item); }

  // Object.is.
  bool is(Value other) const { return Value(morph_js_is(word_, other.word_)).bits() == kFalse + 1; }

  Value call(const Value* arguments, size_t count, Value self = Value()) const {
    return Value(
        morph_js_call(word_, self.word_, number(static_cast<double>(count)).word_, arguments));
  }
  Value operator()(std::initializer_list<Value> arguments = {}) const {
    return call(arguments.begin(), arguments.size());
  }

 private:
  // The numbers of lowering/js/value.go and types.go, and the start of layout.d.ts.
  static constexpr uint64_t kNull = 1, kFalse = 2, kFirstCell = 4;
  static constexpr uint64_t kNumberOffset = uint64_t{1} << 49, kQuietNaN = uint64_t{0x7ff8} << 48;
  static constexpr int64_t kString = 1 << 7, kArray = 1 << 8, kFunction = 1 << 9;
  struct Cell {
    const int64_t* kind;
    Word extra;
    int64_t length;
  };

  static Value from_bits(uint64_t bits) { return Value(reinterpret_cast<Word>(bits)); }
  uint64_t bits() const { return reinterpret_cast<uint64_t>(word_); }
  int64_t kind() const {
    return bits() < kFirstCell || is_number() ? 0 : *static_cast<const Cell*>(word_)->kind;
  }

  Word word_;
};

// The symbol that calls one of these must be declared `may_throw`.
[[noreturn]] inline void throw_value(Value value) {
  morph_js_throw(value.word());
  __builtin_unreachable();
}

[[noreturn]] inline void throw_type_error(std::string_view message) {
  morph_js_throw_error(Value::boolean(false).word(), Value::string(message).word());
  __builtin_unreachable();
}

[[noreturn]] inline void throw_range_error(std::string_view message) {
  morph_js_throw_error(Value::boolean(true).word(), Value::string(message).word());
  __builtin_unreachable();
}

}  // namespace morph::js
