// Calls from TypeScript to C++, and back.
#include "interop.h"
#include "morph/js/value.h"

extern "C" [[noreturn]] void morph_throw();

namespace morph::ui {

Bridge bridge;
detail::Library* running_library;

void throw_into_logic(const char* function) {
  const std::string prefix = *function ? std::string(function) + ": " : "";
  try {
    throw;
  } catch (const Thrown&) {
    morph_throw();
  } catch (const TypeError& error) {
    js::throw_type_error(prefix + error.what());
  } catch (const std::range_error& error) {
    js::throw_range_error(prefix + error.what());
  } catch (const std::out_of_range& error) {
    js::throw_range_error(prefix + error.what());
  } catch (const std::exception& error) {
    throw_error((prefix + error.what()).c_str());
  } catch (...) {
    throw_error((prefix + "C++ threw something that is no std::exception").c_str());
  }
}

namespace {

const detail::Function& imported(Value key) {
  const uint64_t hash = mix(0, reinterpret_cast<uintptr_t>(key.word));
  const auto* found = bridge.imports.find(hash, [&](auto& known) { return known.key == key.word; });
  if (!found) {
    found = make<Bridge::Import>(key.word, running_library->functions.at(text_of(key).c_str()));
    bridge.imports.add(hash, found);
  }
  return found->function;
}

morph::Value call_now(Value function, const morph::Value::Items& args) {
  return into_logic([&] {
    Vec<js::Value> list;
    for (const morph::Value& arg : args) list.push(js::Value(Crossing::in(arg).word));
    return Crossing::out({js::Value(function.word).call(list.begin(), list.size()).word()});
  });
}

}  // namespace

extern "C" {

void morph_ui_cpp_open() {
  static uint64_t bridges;
  bridge.serial = ++bridges;
  open_ports();
}

void morph_ui_cpp_expose(Value key, Value function) {
  const Str name = text_of(key);
  bridge.exports.add(name.hash(), make<Bridge::Export>(name, function));
}

// Arguments past the function's parameters are ignored, as in TypeScript.
Value morph_ui_cpp_call(Value key, Value args) {
  const detail::Function& function = imported(key);
  morph::Value::Items copies(function.arity);
  for (size_t i = 0; i < copies.size(); i++) copies[i] = Crossing::out(item_at(args, i));
  morph::Value result;
  try {
    result = function.invoke(copies.data());
  } catch (...) {
    throw_into_logic(function.name);
  }
  return Crossing::in(result);
}

}  // extern "C"
}  // namespace morph::ui

namespace morph {

detail::Library& detail::open_library() { return *(ui::running_library = new Library()); }

bool detail::define(const char* key, Function function, Library& in) {
  in.functions[key] = function;
  return true;
}

Value detail::call(const char* key, Value::Items args, Library& from) {
  if (ui::must_post()) {
    ui::post([key, args = std::move(args), &from] {
      if (&from == ui::running_library) call(key, args, from);
    });
    return {};
  }
  const ui::Str name = key;
  const auto* found = ui::bridge.exports.find(name.hash(), [&](auto& e) { return e.key == name; });
  if (!found) throw std::runtime_error(std::string(key) + " was called, but has not been declared");
  return ui::call_now(found->function, args);
}

Value Value::call(const Items& args) const {
  require(kFunction);
  const auto run = [](const Value& self, const Items& args) {
    const ui::Value function = Crossing::in(self);
    return ui::is_function(function) ? ui::call_now(function, args) : Value();
  };
  if (!ui::must_post()) return run(*this, args);
  ui::post([run, self = *this, args] { run(self, args); });
  return {};
}

}  // namespace morph
