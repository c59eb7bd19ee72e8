// The life of the host, and the replacing of one version of the app by the next.
#include <dlfcn.h>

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
void* morph_logic_rewire(void* headless, void* now);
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
  std::map<std::string, detail::Function>* native_functions;
};

void swap_with(World& other) {
  std::swap(code, other.code);
  std::swap(document, other.document);
  std::swap(logic, other.logic);
  std::swap(bridge, other.bridge);
  std::swap(native_functions, other.native_functions);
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

void* open_library(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW);
  if (!library) note((Buffer() << "cannot load " << dlerror()).str());
  return library;
}

// mount makes the running world, which is empty, into a version of the app. No effect runs yet.
bool mount(const Update& update, const World& old) {
  if (code.native_path == old.code.native_path) {
    native_functions = old.native_functions;
  } else if (!update.native_path.empty() && !open_library(update.native_path)) {
    return false;
  }
  code.library = open_library(update.logic_path);
  return code.library && attempt([] {
           reinterpret_cast<int32_t (*)()>(dlsym(code.library, "morph_main"))();
           mount_app({morph_logic_rewire(js::Value::boolean(headless).word(),
                                         number(document.now).word)});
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
  swap_with(other);
  open_document(plan);
  resize_document(other.document.size);
  document.now = other.document.now;
  carrier = &state;
  const bool mounted = mount(update, other);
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
