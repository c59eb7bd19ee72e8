// Instances of components and their state, as the app's own C++ and a reload see them.
#pragma once

#include "logic/view.h"

namespace morph::ui {

class Effect;
class Prop;
struct Subscription;

// Cell is a slot of an instance, or a store.
struct Cell final : Signal {
  Cell(Value value, Task* instance) : Signal(value), owner(instance) {}
  Task* const owner;  // null for a store

  // For observers:
  int port = -1;
  Value initial = {};
};

// Instance shows what a component returns. A function that is no component is called again
// whenever its props change, like any other expression.
class Instance final : public Hole {
 public:
  Instance(Template* plan, Mount at);
  explicit Instance(Value root);

  // component gives its component's entry in the plan, or null if it has none.
  const Json* component() const { return plan_; }
  // mid gives its tag, which may be null.
  const Json& mid() const;
  Instance* instance() override { return plan_ ? this : nullptr; }

  Value prop(int slot);
  // enter tells whether this is the instance for a body that starts with those props.
  Signal* enter(int component, Value props);
  void dispose() override;

  Vec<Cell*> states;  // in the order of the plan's slots
  Vec<Effect*> effects;
  Vec<Subscription*> subscriptions;

 private:
  void run() override;
  Value call_body(Value component);
  void end_hooks();

  const Template* tag_ = nullptr;
  View* view_ = nullptr;
  Value component_ = {};
  Signal* props_;
  Vec<Prop*> each_prop_;
  const Json* plan_ = nullptr;  // its component's, once the body has started
};

// Logic is all that is running of the program. A reload replaces it, together with the document.
struct Logic {
  Instance* root;
  Vec<Cell*> stores;  // in the order of the plan's shared_vars
  Vec<Subscription*> channels;
  Vec<Effect*> due_effects;
  // After an uncaught error that has not ended the process, none of the program's code may run.
  bool stopped;
};
extern Logic logic;

// An Observer hears of state. An ordinary app has none.
class Observer {
 public:
  virtual void entered(Instance&) {}
  // It comes before any read. For a store, the instance is null and the slot is its index.
  virtual void declared(Cell&, Instance*, int slot) = 0;
  // It follows each call of a setter, even one that has changed nothing.
  virtual void written(Cell&) {}
};
extern Vec<Observer*> observers;

extern "C" {
void morph_ui_signal_write(Signal* signal, Value value);
void morph_ui_channel_emit(int32_t channel, Value payload);
}

}  // namespace morph::ui
