// What the Load features share.
#pragma once

#include "formats/file.h"
#include "values.h"

namespace morph::graphics {

[[noreturn]] inline void refuse_file(std::string_view path, const std::string& reason) {
  refuse("cannot load " + quoted(path) + ": " + reason);
}

// load returns what `decode` makes of a file's bytes, or throws the program's error.
template <class Decode>
auto load(const String& path, Decode decode) {
  try {
    return decode(read_file(view_of(path)));
  } catch (const BadFile& bad) {
    refuse_file(view_of(path), bad.reason);
  } catch (const std::bad_alloc&) {
    refuse_file(view_of(path), "out of memory");
  }
}

}  // namespace morph::graphics
