// The host that `morphc dev` keeps open. It has the window and the whole runtime, and loads each
// version of the app's logic as a shared library.
#pragma once

#include <string>

#include "logic/component.h"
#include "tree/document.h"

namespace morph::ui {

// Table maps numbers, or addresses, to values that start as zero.
template <class T>
class Table {
 public:
  T get(uint64_t key) const { return find(key) ? find(key)->value : T{}; }
  T& at(uint64_t key) {
    if (!find(key)) entries_.add(mix(0, key), make<Entry>(key, T{}));
    return find(key)->value;
  }

 private:
  struct Entry {
    uint64_t key;
    T value;
  };
  Entry* find(uint64_t key) const {
    return entries_.find(mix(0, key), [&](const Entry& entry) { return entry.key == key; });
  }

  HashSet<Entry> entries_;
};

inline uint64_t address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

// Update is one version of the app, as morphc sends it.
struct Update {
  std::string logic_id, logic_path, native_path, plan, types;
};

// listen starts the thread that reads the socket. It ends the process when morphc has gone.
void listen();
// take_update returns false if none has come, unless it is to wait.
bool take_update(Update& update, bool wait);
void answer(bool taken);

// note prints a line that is for the person who is editing.
void note(Str text);

// restyle gives the document a plan that differs from its own only in styles, static attributes
// and static text. For any other it returns false, and changes nothing.
bool restyle(const Plan& plan);

// Places names instances by their path from the root: each component's key, its mid, the keys of
// the rows between, and how many came before with all that alike. It must meet them in document
// order.
class Places {
 public:
  void enter(Instance& instance);
  // of gives the place of an instance that it has met, or of a row.
  uint64_t of(Task* task) const;
  // numbered tells apart the calls that have the same argument.
  uint64_t numbered(uint64_t name);

 private:
  Table<uint64_t> by_address_, counts_;
};

// Carrier takes the stores and state of the running logic into the next, as that declares them.
class Carrier {
 public:
  // `types` has, by key, those that are written in the source, and "" for state whose initial
  // value may differ from one mount to the next.
  Carrier(const Json& old_types, const Json& new_types);

  void entered(Instance& instance) { places_.enter(instance); }
  void declared(Cell& cell, Instance* instance, int slot);
  // catch_up carries again the stores that the old logic's cleanups have set.
  void catch_up();
  // report says what has been reset, and why.
  void report() const;

  Table<Value> copies;  // by the address of the old object

 private:
  struct Store {
    Cell *from, *to;
    Value carried;
    Str key;
  };

  void remember(Task& task, Places& places);
  bool has_same_type(const Cell& old, Value initial, Str key) const;
  void carry(const Cell& old, Cell& cell, Str key);
  void complain(Str key, Str reason);

  const Json &old_types_, &new_types_;
  Table<Cell*> old_cells_;
  Places places_;
  Vec<Store> stores_;
  Vec<Str> complaints_;
};

// Posture is what the user has done to a document's elements: its focus, typing and scrolling.
class Posture {
 public:
  // It is that of the document as it is now.
  Posture();
  // restore gives it to the matching elements of the next document, once that has been laid out.
  void restore();

  // Spot is an element that can have a posture.
  struct Spot {
    Element* element;
    uint64_t kind;   // its instance or row, and what sort of thing it is
    uint64_t looks;  // that, and its own static attributes and text
    bool matched;
  };

 private:
  Vec<Spot> spots_;
  const Element* focused_;
  Point window_scroll_;
};

}  // namespace morph::ui
