// The runtime's side of an app's own C++. All of it belongs to the main thread, unless it says so.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "logic/component.h"
#include "morph_native.h"

namespace morph {

// Crossing copies values between the collected heap and C++.
struct Crossing {
  static Value out(ui::Value value);
  static ui::Value in(const Value& value);

 private:
  struct Seen;
  static Value out(ui::Value value, Seen& seen, int depth);
  static Value refer_to(ui::Value value);
};

namespace ui {
struct Port;
}

struct detail::Library {
  std::map<std::string, Function> functions;  // by key

  // These are for any thread that holds the lock of ports.cpp.
  std::map<std::string, ui::Port*> ports;
  std::set<std::string> watched;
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

// running_library is the C++ of the version that is running, if that has any.
extern detail::Library* running_library;

// open_ports starts to follow stores and state, and to serve other threads.
void open_ports();
// refresh_ports copies all that is watched again, after `bridge` has been replaced.
void refresh_ports();

// These two are for any thread. must_post is true off the main one, and before the modules run.
bool must_post();
// A job runs on the main thread, after all that was queued before it.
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
