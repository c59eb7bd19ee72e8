// The images that the plan embeds. The compiler has decoded each once, so they are sound.
#pragma once

#include "base/geometry.h"
#include "base/text.h"

struct _cairo_surface;

namespace morph::ui {

struct Picture {
  Str source, encoded;
  _cairo_surface* surface;
  Point size;

  ~Picture();
};

// find_picture decodes an image when it is first asked for. It returns null if the plan has none.
const Picture* find_picture(Str source);

}  // namespace morph::ui
