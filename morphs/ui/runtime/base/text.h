// UTF-8 text.
#pragma once

#include "base/vec.h"

namespace morph::ui {

// Str refers to bytes that never change.
struct Str {
  const char* data = "";
  int size = 0;

  constexpr Str() = default;
  constexpr Str(const char* bytes, int count) : data(bytes), size(count) {}
  constexpr Str(const char* text) : data(text), size(static_cast<int>(__builtin_strlen(text))) {}

  bool empty() const { return size == 0; }
  const char* begin() const { return data; }
  const char* end() const { return data + size; }
  char operator[](int i) const { return data[i]; }
  Str slice(int from, int to) const { return {data + from, to - from}; }
  Str from(int start) const { return slice(start, size); }
  friend bool operator==(Str a, Str b) {
    return a.size == b.size && std::memcmp(a.data, b.data, a.size) == 0;
  }
  friend bool operator!=(Str a, Str b) { return !(a == b); }
  bool starts_with(Str start) const { return size >= start.size && slice(0, start.size) == start; }
  bool ends_with(Str end) const { return size >= end.size && from(size - end.size) == end; }

  uint64_t hash() const;
  const char* c_str() const;
  // next_word cuts the first space-separated word off. It is empty when none is left.
  Str next_word();
  // decode returns the code point at `at`, and moves past it. A stray byte is U+FFFD.
  uint32_t decode(int& at) const;
};

inline bool is_space(uint32_t c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f';
}
inline bool is_digit(uint32_t c) { return c >= '0' && c <= '9'; }
inline bool is_letter(uint32_t c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

// Buffer builds a Str.
class Buffer {
 public:
  Buffer& operator<<(Str text);
  Buffer& operator<<(char c) { return *this << Str(&c, 1); }
  // A number is written as CSS writes it, to six significant digits.
  Buffer& operator<<(double number);
  Buffer& operator<<(int number);
  Buffer& encode(uint32_t code_point);
  // quote writes text as a JSON string.
  Buffer& quote(Str text);

  Str str() const { return size_ ? Str(bytes_, size_) : Str(); }

 private:
  char* bytes_ = nullptr;
  int size_ = 0, capacity_ = 0;
};

}  // namespace morph::ui
