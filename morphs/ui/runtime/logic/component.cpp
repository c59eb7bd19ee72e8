// Instances of components, with their props, state, effects and subscriptions; stores and channels;
// and the flush. The extern "C" functions are what the program's code calls.
#include "logic/logic.h"
#include "logic/view.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

// Cell is a slot of an instance, or a store.
struct Cell final : Signal {
  Cell(Value value, const Task* instance) : Signal(value), owner(instance) {}
  const Task* const owner;  // null for a store
};

class Derivation final : public Memo {
 public:
  Derivation(Value function, bool always_changes) : function_(function) {
    always_changes_ = always_changes;
  }

 private:
  Value compute() override { return call(function_); }

  const Value function_;
};

class Effect;
Vec<Effect*> due_effects;

class Effect final : public Task {
 public:
  // Both functions are getters: of the callback, and of the list if there is one.
  Effect(Value callback, Value deps) : Task(nullptr), callback_(callback), deps_(deps) {
    static uint64_t made;
    id = ++made;
    due_effects.push(this);
  }

  void run_if_due() {
    if (!is_disposed() && is_outdated()) run();
  }

  void dispose() override {
    Task::dispose();
    clean_up();
  }

  uint64_t id;

 private:
  void suspected() override { due_effects.push(this); }

  void run() override {
    const bool automatic = is_nullish(deps_);
    if (!automatic && !deps_changed()) return;
    clean_up();
    const Context context(Context::kAction);
    const Value callback = call(callback_);
    if (!automatic) return void(cleanup_ = call(callback));
    Run run(*this);
    cleanup_ = call(callback);
    run.finish();
  }

  bool deps_changed() {
    const Context context(Context::kDeriving);
    Run run(*this);
    const Value before = value_;
    value_ = deps_of(call(deps_));
    run.finish();
    bool changed = is_nullish(before) || length_of(before) != length_of(value_);
    for (int i = 0; !changed && i < length_of(value_); i++)
      changed = !same_value(item_at(before, i), item_at(value_, i));
    return changed;
  }

  void clean_up() {
    const Context context(Context::kAction);
    const Value cleanup = cleanup_;
    cleanup_ = {};
    if (is_function(cleanup)) call(cleanup);
  }

  const Value callback_, deps_;
  Value cleanup_ = {};
};

struct Subscription {
  Value handler;  // a getter
  Subscription *previous, *next;
};

// A channel is a ring of subscriptions, oldest first, around one that is only its head.
Subscription& channel_at(int index) {
  static Vec<Subscription*> channels;
  while (channels.size() <= index) {
    Subscription* head = channels.push(make<Subscription>());
    head->previous = head->next = head;
  }
  return *channels[index];
}

class Instance;

// Prop is a prop's expression or, given a site, the object of all the props. A component that is
// on its way out keeps the props that it had: `sel && <Detail item={sel}/>` never sees null.
class Prop final : public Memo {
 public:
  Prop(View* view, int slot, Task* instance, Value site = {})
      : slot(slot), view_(view), instance_(instance), site_(site) {}

  const int slot;

 private:
  Value compute() override {
    return is_nullish(site_) || !view_->live ? view_->evaluate(slot)
                                             : call(item_at(view_->slots.peek(), slot), site_);
  }
  bool is_frozen() override { return instance_->is_doomed(); }

  View* const view_;
  Task* const instance_;
  const Value site_;
};

Instance* mounting;  // its component's body is running

// Instance shows what a component returns. A function that is no component is called again
// whenever its props change, like any other expression.
class Instance final : public Hole {
 public:
  Instance(Template* plan, Mount at)
      : Hole(at.owner, nullptr), view_(at.view), slot_(plan->slot("component")) {
    props_ = make<Prop>(view_, plan->slot("props"), this, as_value(this));
  }
  explicit Instance(Value root)
      : Hole(nullptr, nullptr), component_(root), props_(make<Signal>(no_props())) {}

  Value prop(int slot) {
    for (Prop* prop : each_prop_) {
      if (prop->slot == slot) return prop->read();
    }
    return each_prop_.push(make<Prop>(view_, slot, this))->read();
  }

  // enter tells whether this is the instance for a body that starts with those props.
  Signal* enter(int component, Value props) {
    if (plan_ || !same_value(props, props_->peek())) return nullptr;
    plan_ = &document.plan->json["components"].at(component);
    Context::stop_tracking();
    return props_;
  }

  void dispose() override {
    Task::dispose();
    end_hooks();
  }

  Vec<Cell*> states;  // in the order of the plan's slots
  Vec<Effect*> effects;
  Vec<Subscription*> subscriptions;

 private:
  void run() override {
    Value shown;
    {
      const Context context(Context::kDeriving);
      Run run(*this);
      const Value component = view_ ? view_->evaluate(slot_) : component_;
      if (plan_ && same_value(component, component_)) return run.finish();
      if (plan_ || !same_value(component, component_)) clear(), end_hooks();
      shown = call_body(component_ = component);
      run.finish();
    }
    show(shown);
  }

  Value call_body(Value component) {
    struct Mounting {
      Instance* const outer = mounting;
      ~Mounting() { mounting = outer; }
    } restore;
    Value shown;
    {
      const Context context(Context::kUntracked);
      props_->read();
    }
    {
      const Context context(Context::kDeriving);
      mounting = this;
      shown = call_component(component, props_->peek());
    }
    if (!plan_) props_->read();
    return shown;
  }

  void end_hooks() {
    plan_ = nullptr;
    states = {};
    for (Subscription* s : subscriptions.take()) {
      s->previous->next = s->next;
      s->next->previous = s->previous;
    }
    for (Effect* effect : effects.take()) effect->dispose();
  }

  View* view_ = nullptr;
  int slot_ = 0;
  Value component_ = {};
  Signal* props_;
  Vec<Prop*> each_prop_;
  const Json* plan_ = nullptr;  // its component's, once the body has started
};

Instance* root;

Instance& current_instance() {
  if (!mounting) throw_error("a component with state or effects must be used as a tag");
  return *mounting;
}

void refuse_while_deriving(Str what) {
  if (Context::is_deriving())
    throw_error(
        (Buffer() << what << " while a view or a component's body was being computed").str());
}

}  // namespace

Region* mount_component(Template& plan, const Mount& at) {
  return started(make<Instance>(&plan, at));
}

Region* mount_root(Value component) { return started(root = make<Instance>(component)); }

void flush_logic() {
  constexpr int kRounds = 100;
  for (int round = 0; root->is_due() || !due_effects.empty(); round++) {
    if (round == kRounds)
      throw_error("the app did not settle after 100 rounds of updates and effects");
    if (root->is_due()) root->update();
    Vec<Effect*> effects = due_effects.take();
    effects.sort([](const Effect* a, const Effect* b) { return a->id < b->id; });
    for (Effect* effect : effects) effect->run_if_due();
  }
}

extern "C" {

Signal* morph_ui_component_enter(int32_t component, Value props) {
  Signal* own = mounting ? mounting->enter(component, props) : nullptr;
  return own ? own : make<Signal>(props);  // it was called as a plain function
}

Value morph_ui_component_prop(Instance* site, int32_t slot) { return site->prop(slot); }

Signal* morph_ui_signal_state(Value value) {
  return current_instance().states.push(make<Cell>(value, mounting));
}

Signal* morph_ui_signal_store(int32_t index, Value value) {
  static Vec<Cell*> stores;  // in the order of the plan's shared_vars
  while (stores.size() <= index) stores.push(nullptr);
  return stores[index] = make<Cell>(value, nullptr);
}

Signal* morph_ui_signal_derive(Value function, int32_t always_changes) {
  return make<Derivation>(function, always_changes != 0);
}

Value morph_ui_signal_read(Signal* signal) {
  if (!signal) throw_error("state was read before its declaration had run");
  return signal->read();
}

void morph_ui_signal_write(Signal* signal, Value value) {
  const Cell& state = *static_cast<Cell*>(signal);
  if (state.owner && state.owner->is_disposed()) return;
  refuse_while_deriving("a setter was called");
  const Context context(Context::kAction);
  signal->write(is_function(value) ? call(value, signal->peek()) : value);
}

void morph_ui_effect_create(Value callback, Value deps) {
  current_instance().effects.push(make<Effect>(callback, deps));
}

void morph_ui_channel_subscribe(int32_t channel, Value handler) {
  Subscription& head = channel_at(channel);
  Subscription* s = make<Subscription>(handler, head.previous, &head);
  head.previous = head.previous->next = current_instance().subscriptions.push(s);
}

// Nothing mounts or unmounts during an emit, since that waits for the flush.
void morph_ui_channel_emit(int32_t channel, Value payload) {
  refuse_while_deriving("an event was emitted");
  const Context context(Context::kAction);
  const Subscription& head = channel_at(channel);
  for (const Subscription* s = head.next; s != &head; s = s->next) call(call(s->handler), payload);
}

}  // extern "C"
}  // namespace morph::ui
