// SDL2 brings dozens of other libraries with it, so it is loaded only when a window opens.
#pragma once

#include <SDL.h>
#include <dlfcn.h>

#include "morph/runtime.h"

namespace morph::ui {

inline void* sdl_function(const char* name) {
  static void* library = dlopen("libSDL2-2.0.so.0", RTLD_LAZY);
  void* function = library ? dlsym(library, name) : nullptr;
  if (!function) fail("a window needs SDL2; on Debian, install libsdl2-2.0-0");
  return function;
}

#define SDL(name) reinterpret_cast<decltype(&SDL_##name)>(sdl_function("SDL_" #name))

}  // namespace morph::ui
