// What the generated headers and the code for an import are made of. An app does not name it.
// A key is the plan's name for a store, a component's state, an event or a function.
#pragma once

#include <tuple>

#include "morph_value.h"

namespace morph::detail {

// Library is one build of the app's C++. `morphc dev` may load many, and the threads of each go on,
// but only that of the running version reaches the app.
struct Library;
Library& open_library();

// own gives the library of the code that calls it.
[[gnu::visibility("hidden")]] inline Library& own() {
  static Library& library = open_library();
  return library;
}

// watch has a copy of a store or of state kept, for other threads to read.
bool watch(const char* key, Library& from = own());
// read returns false if there has never been such a value. `mid` is "" for what has no tag.
bool read(const char* key, const char* mid, Value& value, Library& from = own());
void write(const char* key, const char* mid, Value value, Library& from = own());
void emit(const char* key, Value payload, Library& from = own());
Value call(const char* key, Value::Items args, Library& from = own());

// Only what some getter reads is copied: this exists only once such a getter has been used.
template <const char* Key>
const bool watched = watch(Key);

// Mid is the tag of an instance of each of some components. No other's state will take it.
template <int... Components>
struct Mid {
  const char* name;

  template <int One, std::enable_if_t<((One == Components) || ...), int> = 0>
  constexpr operator Mid<One>() const {
    return {name};
  }
};

inline const char* name_of() { return ""; }
template <int Component>
const char* name_of(Mid<Component> mid) {
  return mid.name;
}

template <class T, const char* Key, class... Tag>
struct Signal {
  T get(Tag... tag) const {
    static_cast<void>(watched<Key>);
    Value value;
    return read(Key, name_of(tag...), value) ? value.template as<T>() : T();
  }
  void set(Tag... tag, const T& value) const { write(Key, name_of(tag...), Value(value)); }
};

template <class... Args>
Value call_with(const char* key, const Args&... args) {
  Value::Items list;
  (list.push_back(Value(args)), ...);
  return call(key, std::move(list));
}

// Function is an imported function. It gets as many arguments as it has parameters.
struct Function {
  const char* name;
  size_t arity;
  Value (*invoke)(const Value* args);
};
bool define(const char* key, Function function, Library& in = own());

// Defined picks a function out of those with its name, which the C library may use too. Like has
// the parameters of the one that the user's file defines, and is void if they are not known.
template <class Like>
struct Defined {
  template <class F>
  static constexpr F* among(F* only) {
    return only;
  }
};
template <class... Params>
struct Defined<void(Params...)> : Defined<void> {
  using Defined<void>::among;
  template <class R>
  static constexpr auto among(R (*function)(Params...)) {
    return function;
  }
};

// What a function wrote through a reference would be lost with the copy.
template <class T>
constexpr bool is_parameter =
    crosses<std::decay_t<T>> &&
    (!std::is_lvalue_reference_v<T> || std::is_const_v<std::remove_reference_t<T>>);

template <class R, class... Params>
constexpr bool can_import(R (*)(Params...)) {
  return (std::is_void_v<R> || crosses<std::decay_t<R>>) && (is_parameter<Params> && ...);
}
constexpr bool can_import(...) { return false; }

template <class R, class... Params, size_t... I>
Value invoke_with(R (*function)(Params...), [[maybe_unused]] const Value* args,
                  std::index_sequence<I...>) {
  // Braces convert in order, so the first wrong argument is the one that is named.
  std::tuple<std::decay_t<Params>...> converted{
      part<std::decay_t<Params>>(args[I], "argument ", I + 1)...};
  if constexpr (std::is_void_v<R>) {
    return std::apply(function, std::move(converted)), Value();
  } else {
    return Value(std::apply(function, std::move(converted)));
  }
}

template <class R, class... Params>
constexpr size_t arity_of(R (*)(Params...)) {
  return sizeof...(Params);
}

template <auto F>
bool import_function([[maybe_unused]] const char* key, [[maybe_unused]] const char* name) {
  if constexpr (can_import(F)) {
    const auto invoke = [](const Value* args) {
      return invoke_with(F, args, std::make_index_sequence<arity_of(F)>());
    };
    return define(key, {name, arity_of(F), invoke});
  }
  return false;
}

}  // namespace morph::detail
