// The shape of the pointer. SDL has fewer than CSS, so some get the nearest.
#include "host/host.h"
#include "host/sdl.h"

namespace morph::ui {
namespace {

SDL_SystemCursor shape_for(Keyword cursor) {
  switch (cursor) {
    case kPointer:
    case kGrab:
      return SDL_SYSTEM_CURSOR_HAND;
    case kText:
    case kVerticalText:
      return SDL_SYSTEM_CURSOR_IBEAM;
    case kMove:
    case kGrabbing:
    case kAllScroll:
      return SDL_SYSTEM_CURSOR_SIZEALL;
    case kWait:
      return SDL_SYSTEM_CURSOR_WAIT;
    case kProgress:
      return SDL_SYSTEM_CURSOR_WAITARROW;
    case kCrosshair:
    case kCell:
    case kZoomIn:
    case kZoomOut:
      return SDL_SYSTEM_CURSOR_CROSSHAIR;
    case kNotAllowed:
    case kNoDrop:
      return SDL_SYSTEM_CURSOR_NO;
    case kColResize:
    case kEwResize:
    case kEResize:
    case kWResize:
      return SDL_SYSTEM_CURSOR_SIZEWE;
    case kRowResize:
    case kNsResize:
    case kNResize:
    case kSResize:
      return SDL_SYSTEM_CURSOR_SIZENS;
    case kNeswResize:
    case kNeResize:
    case kSwResize:
      return SDL_SYSTEM_CURSOR_SIZENESW;
    case kNwseResize:
    case kNwResize:
    case kSeResize:
      return SDL_SYSTEM_CURSOR_SIZENWSE;
    default:
      return SDL_SYSTEM_CURSOR_ARROW;
  }
}

}  // namespace

void show_cursor(Keyword cursor) {
  static Keyword shown = kAuto;
  static SDL_Cursor* made[SDL_NUM_SYSTEM_CURSORS];
  if (cursor == shown) return;
  const SDL_SystemCursor shape = shape_for(shown = cursor);
  if (!made[shape]) made[shape] = SDL(CreateSystemCursor)(shape);
  SDL(SetCursor)(made[shape]);
  SDL(ShowCursor)(cursor != kNone);
}

}  // namespace morph::ui
