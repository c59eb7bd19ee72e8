// Instances of components, with their props, state, effects and subscriptions; stores and channels;
// and the flush. The extern "C" functions are what the program's code calls.
#include "logic/component.h"

#include "logic/logic.h"
#include "tree/document.h"

namespace morph::ui {

Logic logic;
Vec<Observer*> observers;

class Derivation final : public Memo {
 public:
  Derivation(Value function, bool always_changes) : function_(function) {
    always_changes_ = always_changes;
  }

 private:
  Value compute() override { return call(function_); }

  const Value function_;
};

class Effect final : public Task {
 public:
  // Both functions are getters: of the callback, and of the list if there is one.
  Effect(Value callback, Value deps) : Task(nullptr), callback_(callback), deps_(deps) {
    static uint64_t made;
    id = ++made;
    logic.due_effects.push(this);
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
  void suspected() override { logic.due_effects.push(this); }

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

namespace {

// A channel is a ring of subscriptions, oldest first, around one that is only its head.
Subscription& channel_at(int index) {
  while (logic.channels.size() <= index) {
    Subscription* head = logic.channels.push(make<Subscription>());
    head->previous = head->next = head;
  }
  return *logic.channels[index];
}

Instance* mounting;  // its component's body is running

Instance& current_instance() {
  if (!mounting) throw_error("a component with state or effects must be used as a tag");
  return *mounting;
}

void refuse_while_deriving(Str what) {
  if (Context::is_deriving())
    throw_error(
        (Buffer() << what << " while a view or a component's body was being computed").str());
}

Cell* announced(Cell* cell, Instance* instance, int slot) {
  for (Observer* observer : observers) observer->declared(*cell, instance, slot);
  return cell;
}

}  // namespace

Instance::Instance(Template* plan, Mount at)
    : Hole(at.owner, nullptr),
      tag_(plan),
      view_(at.view),
      props_(make<Prop>(view_, plan->slot("props"), this, as_value(this))) {}

Instance::Instance(Value root)
    : Hole(nullptr, nullptr), component_(root), props_(make<Signal>(no_props())) {}

const Json& Instance::mid() const {
  static const Json kNone;
  return tag_ ? (*tag_->json)["attrs"]["mid"] : kNone;
}

Value Instance::prop(int slot) {
  for (Prop* prop : each_prop_) {
    if (prop->slot == slot) return prop->read();
  }
  return each_prop_.push(make<Prop>(view_, slot, this))->read();
}

Signal* Instance::enter(int component, Value props) {
  if (plan_ || !same_value(props, props_->peek())) return nullptr;
  plan_ = &document.plan->json["components"].at(component);
  Context::stop_tracking();
  for (Observer* observer : observers) observer->entered(*this);
  return props_;
}

void Instance::dispose() {
  Task::dispose();
  end_hooks();
}

void Instance::run() {
  Value shown;
  {
    const Context context(Context::kDeriving);
    Run run(*this);
    const Value component = view_ ? view_->evaluate(tag_->slot("component")) : component_;
    if (plan_ && same_value(component, component_)) return run.finish();
    if (plan_ || !same_value(component, component_)) clear(), end_hooks();
    shown = call_body(component_ = component);
    run.finish();
  }
  show(shown);
}

Value Instance::call_body(Value component) {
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

void Instance::end_hooks() {
  plan_ = nullptr;
  states = {};
  for (Subscription* s : subscriptions.take()) {
    s->previous->next = s->next;
    s->next->previous = s->previous;
  }
  for (Effect* effect : effects.take()) effect->dispose();
}

Region* mount_component(Template& plan, const Mount& at) {
  return started(make<Instance>(&plan, at));
}

Region* mount_root(Value component) { return started(logic.root = make<Instance>(component)); }

void flush_logic() {
  constexpr int kRounds = 100;
  if (logic.stopped) return;
  for (int round = 0; logic.root->is_due() || !logic.due_effects.empty(); round++) {
    if (round == kRounds)
      throw_error("the app did not settle after 100 rounds of updates and effects");
    if (logic.root->is_due()) logic.root->update();
    Vec<Effect*> effects = logic.due_effects.take();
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
  Instance& instance = current_instance();
  Cell* cell = instance.states.push(make<Cell>(value, &instance));
  return announced(cell, &instance, instance.states.size() - 1);
}

Signal* morph_ui_signal_store(int32_t index, Value value) {
  while (logic.stores.size() <= index) logic.stores.push(nullptr);
  return announced(logic.stores[index] = make<Cell>(value, nullptr), nullptr, index);
}

Signal* morph_ui_signal_derive(Value function, int32_t always_changes) {
  return make<Derivation>(function, always_changes != 0);
}

Value morph_ui_signal_read(Signal* signal) {
  if (!signal) throw_error("state was read before its declaration had run");
  return signal->read();
}

void morph_ui_signal_write(Signal* signal, Value value) {
  Cell& state = *static_cast<Cell*>(signal);
  if (state.owner && state.owner->is_disposed()) return;
  refuse_while_deriving("a setter was called");
  const Context context(Context::kAction);
  signal->write(is_function(value) ? call(value, signal->peek()) : value);
  for (Observer* observer : observers) observer->written(state);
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
