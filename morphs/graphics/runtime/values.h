// The package's structs as programs lay them out, and its errors.
#pragma once

#include <morph/runtime.h>

#include <string>
#include <string_view>

namespace morph::graphics {

struct Vector2 {
  float x, y;
};

struct Vector3 {
  float x, y, z;
};

struct Color {
  float r, g, b, a;
};

struct Matrix4 {
  float columns[4][4];
};

inline std::string_view view_of(const String& text) {
  return {text.data, static_cast<size_t>(text.size)};
}

// refuse throws a GraphicsError.
[[noreturn]] inline void refuse(const std::string& why) {
  raise("GraphicsError", ("graphics: " + why).c_str());
}

// quoted writes a program's text for a message, which a NUL would cut short.
inline std::string quoted(std::string_view text) {
  std::string result = "'";
  for (const char c : text) c ? result += c : result += "\\0";
  return result + "'";
}

// not_null is for the references that a component passes on without checking them.
template <class T>
T& not_null(T* reference) {
  if (!reference) raise("NullError", "null reference");
  return *reference;
}

// keep_alive makes the collector see a handle up to here. Memory from malloc that the handle owns
// does not keep it alive, and another thread's collection could free that while it is in use.
inline void keep_alive(const void* handle) { asm volatile("" : : "r"(handle) : "memory"); }

}  // namespace morph::graphics
