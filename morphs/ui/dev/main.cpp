// The life of the host, and the replacing of one version of the app by the next.
#include <cxxabi.h>
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <utility>

#include "dev.h"
#include "host/host.h"
#include "input/events.h"
#include "interop.h"
#include "morph/js/value.h"

extern "C" {
[[noreturn]] void morph_throw();
int32_t morph_ui_app_open();

// The exports of library/morph/reload.ts.
void* morph_logic_rewire(void* headless, void* now, void* counts);
void* morph_logic_counts();
void* morph_logic_report();
}

namespace morph::ui {
namespace {

// Code is the libraries of one version. That of its C++ is never unloaded, since threads may be in
// it.
struct Code {
  Str logic_id, native_path, types_text;
  const Json* types;
  void* library;
  Vec<void*> exports;
};
Code code;

// World is a version that is not the running one, with all that belongs to it.
struct World {
  Code code;
  Document document;
  Logic logic;
  Bridge bridge;
  detail::Library* cpp;
};

void swap_with(World& other) {
  std::swap(code, other.code);
  std::swap(document, other.document);
  std::swap(logic, other.logic);
  std::swap(bridge, other.bridge);
  std::swap(running_library, other.cpp);
}

Host* host;
bool headless;
Carrier* carrier;  // while a version is being mounted

class Forwarder final : public Observer {
  void entered(Instance& instance) override {
    if (carrier) carrier->entered(instance);
  }
  void declared(Cell& cell, Instance* instance, int slot) override {
    cell.initial = cell.peek();
    if (carrier) carrier->declared(cell, instance, slot);
  }
};

Str kept(const std::string& text) {
  const String copy = copy_string(text.data(), text.size());
  return {copy.data, static_cast<int>(copy.size)};
}

// attempt prints the error that ends some of the program's code, and returns whether none did.
template <class Work>
bool attempt(Work work) {
  try {
    work();
    return true;
  } catch (const Thrown&) {
  } catch (const std::exception& error) {
    note(error.what());
    return false;
  } catch (...) {
  }
  morph_logic_report();
  return false;
}

// An error may have left a flush half done, so nothing more runs until all is mounted again.
void stop() {
  logic.stopped = true;
  note("the app has stopped; the next save goes on from its state");
}

void settle_or_stop() {
  while (!attempt(settle)) stop();
}

// explain puts the loader's complaint in the user's terms.
Str explain(const char* complaint) {
  constexpr char kUndefined[] = "undefined symbol: ";
  const char* symbol = std::strstr(complaint, kUndefined);
  if (!symbol) return (Buffer() << "cannot load " << complaint).str();
  symbol += std::strlen(kUndefined);
  const std::unique_ptr<char, void (*)(void*)> name(
      std::strncmp(symbol, "_Z", 2) ? nullptr
                                    : abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr),
      std::free);
  return (Buffer() << "no C++ file or library defines " << (name ? name.get() : symbol)).str();
}

void* load(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW);
  if (!library) note(explain(dlerror()));
  return library;
}

// C++ makes itself known only as it is first loaded, and that may be for a version that fails.
bool load_cpp(const std::string& path) {
  static std::map<std::string, detail::Library*> loaded = {{"", nullptr}};
  if (!loaded.count(path) && !load(path)) return false;
  running_library = loaded.emplace(path, running_library).first->second;
  return true;
}

// mount makes the running world, which is empty, into a version of the app. No effect runs yet.
bool mount(const Update& update, void* counts) {
  if (!load_cpp(update.native_path)) return false;
  code.library = load(update.logic_path);
  return code.library && attempt([&] {
           reinterpret_cast<int32_t (*)()>(dlsym(code.library, "morph_main"))();
           mount_app({morph_logic_rewire(js::Value::boolean(headless).word(),
                                         number(document.now).word, counts)});
         });
}

// replace mounts the new version beside the old, which is touched only once that has worked.
bool replace(const Update& update, const Plan& plan) {
  const Str types = kept(update.types);
  World other = {};
  other.code = {kept(update.logic_id),
                kept(update.native_path),
                types,
                make<Json>(parse_json(types)),
                nullptr,
                {}};
  Posture posture;
  Carrier state(*code.types, *other.code.types);
  void* const counts = code.library ? morph_logic_counts() : nullptr;
  swap_with(other);
  open_document(plan);
  resize_document(other.document.size);
  document.now = other.document.now;
  carrier = &state;
  const bool mounted = mount(update, counts);
  carrier = nullptr;
  swap_with(other);
  if (mounted) {
    if (logic.root) attempt([] { logic.root->dispose(); });
    retire(*document.html);
    swap_with(other);
    carrier = &state;  // effects may mount more
    attempt([&] { state.catch_up(), refresh_ports(); });
    settle_or_stop();
    carrier = nullptr;
    state.report();
    posture.restore();
  } else {
    attempt(refresh_ports);
  }
  if (other.code.library) dlclose(other.code.library);
  return mounted;
}

bool is_running(const Update& update) {
  return !logic.stopped && code.logic_id == update.logic_id.c_str() &&
         code.native_path == update.native_path.c_str() && code.types_text == update.types.c_str();
}

void apply(const Update& update, const Plan& plan) {
  const Json& before = document.plan->json["config"];
  const bool taken = (is_running(update) && restyle(plan)) || replace(update, plan);
  if (taken) host->configure(before);
  settle_or_stop();
  host->show();
  answer(taken);
}

void serve() {
  for (Update update; take_update(update, false);) apply(update, *load_plan(kept(update.plan)));
}

// start is a function of its own so that no frame goes on holding the first plan.
[[gnu::noinline]] void start() {
  Update first;
  take_update(first, true);
  open_document(*load_plan(kept(first.plan)));
  set_members(*document.html, {});  // it is what shows if the first version fails
  code.types = make<Json>();
  logic.stopped = true;
  headless = morph_ui_app_open();
  host = &open_host();
  apply(first, *load_plan(kept(first.plan)));
}

}  // namespace

extern "C" {

int32_t morph_ui_dev_main() {
  observers.push(make<Forwarder>());
  add_guest(serve);
  listen();
  start();
  int status = 0;
  while (!attempt([&] { status = host->run(); })) stop();
  return status;
}

void* morph_ui_dev_find(int32_t index, const char* name) {
  while (code.exports.size() <= index) code.exports.push(nullptr);
  if (!code.exports[index]) code.exports[index] = dlsym(code.library, name);
  return code.exports[index];
}

Value morph_ui_dev_copy_of(Value old) { return carrier->copies.get(address(old.word)); }

Value morph_ui_dev_note_copy(Value old, Value copy) {
  return carrier->copies.at(address(old.word)) = copy;
}

void morph_ui_dev_rethrow() { morph_throw(); }

}  // extern "C"
}  // namespace morph::ui
