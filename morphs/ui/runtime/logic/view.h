// Mounting views, and keeping them up to date.
#pragma once

#include "logic/task.h"

namespace morph::ui {

// View is a template's slots. Those of a live view are closures; those of a snapshot are values,
// which the next snapshot of the same template replaces.
struct View {
  Signal slots;
  bool live;

  Value evaluate(int slot);
};

// Mount is where nodes are being made.
struct Mount {
  View* view;
  Task* owner;
  // The test of the conditional just above, which `c && a` may also show.
  int test_slot = -1;
  Signal* test = nullptr;
};

Node* mount(Template& plan, const Mount& at);

// bind_attributes keeps an element's computed attributes and styles up to date. It returns the
// signal of the children that a spread may give it, or null.
Signal* bind_attributes(Element& element, const Mount& at);

// Hole shows a value, whatever that is: nothing, text, a view, or an array of those.
class Hole : public Region {
 public:
  // It shows a signal, or else a slot.
  Hole(Task* parent, Signal* source, View* view = nullptr, int slot = 0)
      : Region(parent), source_(source), view_(view), slot_(slot) {}

 protected:
  void run() override;
  bool is_leaving() override;
  void clear() override;
  void show(Value value);

 private:
  Value evaluate();

  Signal* const source_;
  View* const view_;
  const int slot_;
  // What it shows:
  int kind_ = kNothing;
  Value value_shown_ = {};
  union {
    Text* text_ = nullptr;
    View* inner_;
    Signal* items_;
  };
};

Region* mount_conditional(Template& plan, const Mount& at);

// mount_list mounts `items.map(row)`, and mount_array the array that a signal holds.
Region* mount_list(Template& plan, const Mount& at);
Region* mount_array(Signal& items, Task* owner);

// mount_component mounts an instance, and mount_root that of the app's root component.
Region* mount_component(Template& plan, const Mount& at);
Region* mount_root(Value component);

template <class T>
T* started(T* task) {
  task->start();
  return task;
}

}  // namespace morph::ui
