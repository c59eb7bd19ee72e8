// The readers in this folder take untrusted bytes. They need neither OpenGL nor Morph's runtime,
// so they can be fuzzed alone.
#pragma once

#include <string>
#include <string_view>

namespace morph::graphics {

// BadFile is what a reader throws.
struct BadFile {
  std::string reason;
};

// read_file returns the bytes of a regular file of at most 1 GiB.
std::string read_file(std::string_view path);

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

}  // namespace morph::graphics
