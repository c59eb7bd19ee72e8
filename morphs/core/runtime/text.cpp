// The `text` family: floating-point numbers to and from decimal text.
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "morph/runtime.h"

namespace {

// The sizes of the buffers that callers provide.
constexpr int kShortestRoom = 32;
constexpr int kFixedRoom = 400;

// The decimal exponents that are written without an `e`.
constexpr int kLeastPlain = -4;
constexpr int kMostPlain = 15;

char* append(char* out, const char* text, size_t size) {
  std::memcpy(out, text, size);
  return out + size;
}

char* append_zeros(char* out, size_t count) {
  std::memset(out, '0', count);
  return out + count;
}

int64_t write_non_finite(double x, char* out) {
  const char* text = x != x ? "nan" : x < 0 ? "-inf" : "inf";
  return append(out, text, std::strlen(text)) - out;
}

// write_plain writes the number d.ddd times ten to the `exponent`, given its `count` digits.
char* write_plain(char* out, const char* digits, int count, int exponent) {
  if (exponent < 0) {
    return append(append_zeros(append(out, "0.", 2), -exponent - 1), digits, count);
  }
  const int whole = exponent + 1;
  if (count <= whole) {
    return append(append_zeros(append(out, digits, count), whole - count), ".0", 2);
  }
  return append(append(append(out, digits, whole), ".", 1), digits + whole, count - whole);
}

}  // namespace

extern "C" int64_t morph_text_shortest(double x, int8_t as_float, char* out) {
  if (as_float) x = static_cast<float>(x);
  if (!__builtin_isfinite(x)) return write_non_finite(x, out);

  constexpr auto scientific = std::chars_format::scientific;
  char* const limit = out + kShortestRoom;
  char* const end = as_float ? std::to_chars(out, limit, static_cast<float>(x), scientific).ptr
                             : std::to_chars(out, limit, x, scientific).ptr;

  char* const start = out + (*out == '-');
  char digits[kShortestRoom];
  int count = 0;
  const char* next = start;
  for (; *next != 'e'; next++) {
    if (*next != '.') digits[count++] = *next;
  }
  int exponent = 0;
  std::from_chars(next + 1 + (next[1] == '+'), end, exponent);
  if (exponent < kLeastPlain || exponent > kMostPlain) return end - out;
  return write_plain(start, digits, count, exponent) - out;
}

extern "C" int64_t morph_text_fixed(double x, int32_t digits, char* out) {
  if (!__builtin_isfinite(x)) return write_non_finite(x, out);
  return std::to_chars(out, out + kFixedRoom, x, std::chars_format::fixed, digits).ptr - out;
}

// Unlike from_chars, strtod says which way a number is out of range. It needs a terminator.
extern "C" double morph_text_parse(const char* text, int64_t size, int8_t as_float) {
  char* terminated = static_cast<char*>(morph::allocate_bytes(size + 1));
  std::memcpy(terminated, text, size);
  return as_float ? std::strtof(terminated, nullptr) : std::strtod(terminated, nullptr);
}
