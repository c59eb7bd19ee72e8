// A real window. The loop sleeps until there is an event, a timer or a frame of an animation.
#include <time.h>

#include "host/host.h"
#include "host/sdl.h"
#include "input/editor.h"
#include "logic/logic.h"
#include "optional.h"
#include "paint/canvas.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

constexpr double kFrameMillis = 1000.0 / 60;
constexpr float kWheelStep = 48;

[[noreturn]] void fail_in_sdl() {
  fail(
      (Buffer() << "cannot open a window (" << SDL(GetError)() << "); --headless SCRIPT needs none")
          .str()
          .c_str());
}

double clock_millis() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

Modifiers modifiers_of(int bits) {
  return {(bits & KMOD_CTRL) != 0, (bits & KMOD_SHIFT) != 0, (bits & KMOD_LALT) != 0};
}

// key_name gives the DOM name of a key that types nothing.
Str key_name(SDL_Keycode key) {
  constexpr struct {
    SDL_Keycode key;
    const char* name;
  } kNames[] = {
      {SDLK_RETURN, "Enter"},        {SDLK_KP_ENTER, "Enter"}, {SDLK_TAB, "Tab"},
      {SDLK_BACKSPACE, "Backspace"}, {SDLK_DELETE, "Delete"},  {SDLK_ESCAPE, "Escape"},
      {SDLK_HOME, "Home"},           {SDLK_END, "End"},        {SDLK_PAGEUP, "PageUp"},
      {SDLK_PAGEDOWN, "PageDown"},   {SDLK_INSERT, "Insert"},  {SDLK_LEFT, "ArrowLeft"},
      {SDLK_RIGHT, "ArrowRight"},    {SDLK_UP, "ArrowUp"},     {SDLK_DOWN, "ArrowDown"},
      {SDLK_LSHIFT, "Shift"},        {SDLK_RSHIFT, "Shift"},   {SDLK_LCTRL, "Control"},
      {SDLK_RCTRL, "Control"},       {SDLK_LALT, "Alt"},
  };
  for (const auto& entry : kNames) {
    if (entry.key == key) return entry.name;
  }
  return key >= SDLK_F1 && key <= SDLK_F12 ? (Buffer() << 'F' << key - SDLK_F1 + 1).str() : Str();
}

Str read_clipboard() {
  char* text = SDL(GetClipboardText)();
  const Str copy = (Buffer() << text).str();
  SDL(free)(text);
  return copy;
}

class Window final : public Host {
 public:
  Window() {
    SDL(SetHint)(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL(SetHint)(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL(SetHint)(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL(SetHint)(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL(SetHint)(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Left to itself, SDL would settle for a driver that shows nothing.
    SDL(SetHintWithPriority)(SDL_HINT_VIDEODRIVER, "x11,wayland", SDL_HINT_DEFAULT);
    if (SDL(Init)(SDL_INIT_VIDEO) != 0) fail_in_sdl();
    const Json& config = document.plan->json["config"];
    window_ = SDL(CreateWindow)(config["title"].text.c_str(), SDL_WINDOWPOS_CENTERED,
                                SDL_WINDOWPOS_CENTERED, document.size.x, document.size.y,
                                SDL_WINDOW_RESIZABLE);
    if (!window_) fail_in_sdl();
    configure(config);
    clipboard = {read_clipboard, [](Str text) { SDL(SetClipboardText)(text.c_str()); }};
  }

  void configure(const Json& before) override {
    const Json& config = document.plan->json["config"];
    const auto setting = [&](Str name, int otherwise) {
      return config[name].null() ? otherwise : config[name].integer();
    };
    SDL(SetWindowTitle)(window_, config["title"].text.c_str());
    SDL(SetWindowMinimumSize)(window_, 1, 1);  // SDL refuses a bound that crosses the other one
    SDL(SetWindowMaximumSize)(window_, setting("maxWidth", 16384), setting("maxHeight", 16384));
    SDL(SetWindowMinimumSize)(window_, setting("minWidth", 1), setting("minHeight", 1));
    const int width = config["width"].integer(), height = config["height"].integer();
    if (width != before["width"].integer() || height != before["height"].integer()) {
      SDL(SetWindowSize)(window_, width, height);
    }
  }

  void wake() override {
    SDL_Event event = {};
    event.type = SDL_USEREVENT;
    SDL(PushEvent)(&event);
  }

  int run() override {
    while (open_) {
      tick(clock_millis() - started_);
      serve_guests();
      // Only timers that were due when this turn began, so that input still gets its turn.
      for (; next_timer() <= document.now; settle()) run_timer();
      settle();
      show();
      flush_output();
      const double due =
          fmin(next_timer(), document.moving.empty() ? kInfinity : document.now + kFrameMillis);
      const double pause = ceil(fmax(0, due - (clock_millis() - started_)));
      SDL_Event event;
      for (bool more =
               SDL(WaitEventTimeout)(&event, pause > INT32_MAX ? -1 : static_cast<int>(pause));
           more; more = SDL(PollEvent)(&event)) {
        tick(clock_millis() - started_);
        handle(event);
      }
    }
    return 0;
  }

 private:
  void handle(const SDL_Event& event) {
    const Modifiers held = modifiers_of(SDL(GetModState)());
    switch (event.type) {
      case SDL_QUIT:
        open_ = false;
        break;
      case SDL_WINDOWEVENT:
        handle(event.window);
        break;
      case SDL_MOUSEMOTION:
        move_pointer({float(event.motion.x), float(event.motion.y)});
        break;
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        if (event.button.button != SDL_BUTTON_LEFT) break;
        move_pointer({float(event.button.x), float(event.button.y)});
        (event.type == SDL_MOUSEBUTTONDOWN ? press_pointer : release_pointer)(held,
                                                                              event.button.clicks);
        break;
      case SDL_MOUSEWHEEL: {
        const Point by = {event.wheel.preciseX * kWheelStep, -event.wheel.preciseY * kWheelStep};
        turn_wheel(held.shift ? Point{by.y, by.x} : by);
        break;
      }
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        handle(event.key);
        break;
      case SDL_TEXTINPUT:
        type(event.text.text);
        break;
    }
  }

  void handle(const SDL_WindowEvent& event) {
    if (event.event == SDL_WINDOWEVENT_LEAVE) move_pointer({kUnknown, kUnknown});
    if (event.event == SDL_WINDOWEVENT_SIZE_CHANGED)
      resize_document({float(event.data1), float(event.data2)}), settle();
    exposed_ = exposed_ || event.event == SDL_WINDOWEVENT_EXPOSED ||
               event.event == SDL_WINDOWEVENT_SIZE_CHANGED;
  }

  // A key that types is pressed when its text arrives, since only then is its name known.
  void handle(const SDL_KeyboardEvent& event) {
    const SDL_Keycode code = event.keysym.sym;
    Str& name = down_[event.keysym.scancode];
    held_ = modifiers_of(event.keysym.mod);
    if (event.type == SDL_KEYUP) {
      if (!name.empty()) release_key(name, held_);
      name = {};
      return;
    }
    name = key_name(code);
    if (name.empty() && (held_.control || held_.alt) && code >= ' ' && code < SDLK_SCANCODE_MASK)
      name = Buffer().encode(code).str();
    typing_ = name.empty() ? &name : nullptr;
    if (!name.empty()) press_key(name, held_);
  }

  void type(Str text) {
    for (int at = 0; at < text.size && !held_.alt;) {
      const Str key = Buffer().encode(text.decode(at)).str();
      press_key(key, {false, held_.shift, false});
      typing_&& at == text.size ? void(*typing_ = key) : release_key(key, held_);
    }
    typing_ = nullptr;
  }

  void show() override {
    if (features.show_cursor) features.show_cursor(cursor());
    Rect area = canvas_.repaint();
    if (area.empty() && !exposed_) return;
    SDL_Surface* screen = SDL(GetWindowSurface)(window_);
    if (!screen) fail_in_sdl();
    const Rect whole = Rect::at({}, document.size).meet({0, 0, float(screen->w), float(screen->h)});
    area = exposed_ ? whole : area.meet(whole);
    exposed_ = false;
    if (area.empty()) return;
    const SDL_Rect r = {int(area.left), int(area.top), int(area.width()), int(area.height())};
    uint8_t* to = static_cast<uint8_t*>(screen->pixels) + r.y * screen->pitch +
                  r.x * screen->format->BytesPerPixel;
    SDL(ConvertPixels)(r.w, r.h, SDL_PIXELFORMAT_RGB888,
                       canvas_.pixels + r.y * canvas_.stride + 4 * r.x, canvas_.stride,
                       screen->format->format, to, screen->pitch);
    SDL(UpdateWindowSurfaceRects)(window_, &r, 1);
  }

  SDL_Window* window_;
  Canvas canvas_;
  const double started_ = clock_millis();
  bool open_ = true, exposed_ = true;
  Modifiers held_;
  Str down_[SDL_NUM_SCANCODES];  // the name under which each key was pressed
  Str* typing_ = nullptr;        // that of the key whose text is to come
};

}  // namespace

Host& open_window() { return *make<Window>(); }

}  // namespace morph::ui
