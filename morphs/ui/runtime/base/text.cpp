#include "base/text.h"

#include <cstdio>

namespace morph::ui {

uint64_t Str::hash() const {
  uint64_t hash = size;
  for (const char c : *this) hash = hash * 131 + c;
  return mix(hash, 0);
}

const char* Str::c_str() const { return (Buffer() << *this << '\0').str().data; }

Str Str::next_word() {
  int start = 0;
  while (start < size && is_space(data[start])) start++;
  int stop = start;
  while (stop < size && !is_space(data[stop])) stop++;
  const Str word = slice(start, stop);
  *this = from(stop);
  return word;
}

uint32_t Str::decode(int& at) const {
  const uint8_t first = data[at++];
  if (first < 0x80) return first;
  int more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
  uint32_t code = first & (0x3F >> more);
  if (first < 0xC2) return 0xFFFD;
  for (; more > 0 && at < size && (data[at] & 0xC0) == 0x80; more--) {
    code = code << 6 | (data[at++] & 0x3F);
  }
  return more == 0 && code <= 0x10FFFF ? code : 0xFFFD;
}

Buffer& Buffer::operator<<(Str text) {
  if (text.empty()) return *this;
  const int64_t needed = int64_t{size_} + text.size;
  if (needed > capacity_) {
    if (needed > INT32_MAX / 2) out_of_memory();
    capacity_ = static_cast<int>(needed + size_ + 8);
    void* bytes = allocate_bytes(capacity_);
    if (size_) std::memcpy(bytes, bytes_, size_);
    bytes_ = static_cast<char*>(bytes);
  }
  std::memcpy(bytes_ + size_, text.data, text.size);
  size_ += text.size;
  return *this;
}

Buffer& Buffer::operator<<(double number) {
  char digits[32];
  return *this << Str(digits, std::snprintf(digits, sizeof digits, "%g", number + 0.0));
}

Buffer& Buffer::operator<<(int number) {
  char digits[16];
  return *this << Str(digits, std::snprintf(digits, sizeof digits, "%d", number));
}

Buffer& Buffer::encode(uint32_t code) {
  if (code < 0x80) return *this << static_cast<char>(code);
  int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  *this << static_cast<char>(0xFF80 >> more | code >> 6 * more);
  while (more-- > 0) *this << static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
  return *this;
}

Buffer& Buffer::quote(Str text) {
  constexpr char kEscaped[] = "\"\\\b\f\n\r\t", kLetters[] = "\"\\bfnrt";
  *this << '"';
  for (int at = 0; at < text.size;) {
    const uint32_t code = text.decode(at);
    if (const char* found = code && code < 0x80 ? std::strchr(kEscaped, code) : nullptr) {
      *this << '\\' << kLetters[found - kEscaped];
    } else if (code < 0x20 || (code >= 0xD800 && code < 0xE000)) {
      char escape[16];
      *this << Str(escape, std::snprintf(escape, sizeof escape, "\\u%04x", code));
    } else {
      encode(code);
    }
  }
  return *this << '"';
}

}  // namespace morph::ui
