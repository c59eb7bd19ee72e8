// The operations on bytes that the C library does fastest. An empty string may have a null address,
// which the C library does not allow.
#include <cstring>

#include "morph/runtime.h"

namespace {

// memmem starts by building a table, which takes longer than searching this many bytes.
constexpr int64_t kShortText = 64;

// The needle has at least two bytes, and no more than the text.
const void* find_in_short(const char* text, int64_t size, const char* needle, int64_t needle_size) {
  const char* const end = text + (size - needle_size) + 1;
  for (const char* at = text; (at = static_cast<const char*>(std::memchr(at, *needle, end - at)));
       at++) {
    if (at[1] == needle[1] && std::memcmp(at, needle, needle_size) == 0) return at;
  }
  return nullptr;
}

}  // namespace

morph::String morph::copy_string(const char* data, size_t size) {
  if (size == 0) return {"", 0};
  const void* copy = std::memcpy(allocate_bytes(size), data, size);
  return {static_cast<const char*>(copy), static_cast<int64_t>(size)};
}

extern "C" int64_t morph_c_length(const char* text) { return std::strlen(text); }

extern "C" int32_t morph_compare_bytes(const char* a, const char* b, int64_t size) {
  const int order = size == 0 ? 0 : std::memcmp(a, b, size);
  return (order > 0) - (order < 0);
}

extern "C" int64_t morph_find_bytes(const char* text, int64_t size, const char* needle,
                                    int64_t needle_size) {
  if (needle_size == 0) return 0;
  if (needle_size > size) return -1;
  const void* found = needle_size == 1     ? std::memchr(text, *needle, size)
                      : size <= kShortText ? find_in_short(text, size, needle, needle_size)
                                           : memmem(text, size, needle, needle_size);
  return found ? static_cast<const char*>(found) - text : -1;
}
