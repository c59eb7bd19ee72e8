// The runtime's side of an app's own C++. All of it belongs to the main thread, unless it says so.
#pragma once

#include <functional>
#include <map>

#include "logic/component.h"
#include "morph_native.h"

namespace morph {

// Crossing copies values between the collected heap and C++.
struct Crossing {
  static Value out(ui::Value value);
  static ui::Value in(const Value& value);

 private:
  static Value out(ui::Value value, ui::Vec<void*>& around);
  static Value refer_to(ui::Value value);
};

namespace ui {

// Bridge is what C++ can reach of one version of the app's logic.
struct Bridge {
  struct Import {
    void* key;  // the address of the string, which is a constant of the logic
    detail::Function function;
  };
  struct Export {
    Str key;
    Value function;
  };

  uint64_t serial = 0;  // 0 until it is open, and for ever in an app without C++
  HashSet<const Import> imports;
  HashSet<const Export> exports;
  Vec<Cell*> cells;  // by port
  Vec<Value> pins;   // what morph::Values refer to
  Vec<int> free_pins;
};
extern Bridge bridge;

// native_functions has what the app's C++ has defined, by key. It is null until there is one.
extern std::map<std::string, detail::Function>* native_functions;

// open_ports starts to follow stores and state, and to serve other threads.
void open_ports();
// refresh_ports copies all that is watched again, after `bridge` has been replaced.
void refresh_ports();

// These two are for any thread. A job runs on the main one, after all that was queued before it.
bool on_main_thread();
void post(std::function<void()> job);

// into_logic runs what may throw an error of TypeScript's, which C++ then sees as Thrown.
template <class Work>
auto into_logic(Work work) {
  try {
    return work();
  } catch (const std::exception&) {
    throw;
  } catch (...) {
    throw Thrown();
  }
}

// throw_into_logic throws the exception that is being handled as an error of TypeScript's.
[[noreturn]] void throw_into_logic(const char* function);

}  // namespace ui
}  // namespace morph
