// Matching the old logic's state with the new one's. library/morph/carry.ts copies the values.
#include "dev.h"

namespace morph::ui {

extern "C" {
Value morph_logic_carry(Value old);
Value morph_logic_has_type_of(Value fresh, Value old);
Value morph_logic_may_have_type_of(Value fresh, Value old);
}

namespace {

Str key_of_store(int index) { return document.plan->json["shared_vars"].at(index)["key"].text; }

Str key_of_slot(const Instance& instance, int slot) {
  const Json& component = *instance.component();
  return (Buffer() << component["key"].text << "::" << component["state"].at(slot)["name"].text)
      .str();
}

}  // namespace

void Places::enter(Instance& instance) {
  const uint64_t name = mix((*instance.component())["key"].text.hash(), instance.mid().text.hash());
  by_address_.at(address(&instance)) = numbered(mix(of(instance.parent()), name));
}

uint64_t Places::of(Task* task) const {
  if (!task) return 0;
  if (task->instance()) return by_address_.get(address(task->instance()));
  const uint64_t key = task->row_key();
  return key ? mix(mix(of(task->parent()), 1), key) : of(task->parent());
}

uint64_t Places::numbered(uint64_t name) { return mix(mix(name, 1), counts_.at(name)++); }

Carrier::Carrier(const Json& old_types, const Json& new_types)
    : old_types_(old_types), new_types_(new_types) {
  for (int i = 0; i < logic.stores.size(); i++) {
    old_cells_.at(key_of_store(i).hash()) = logic.stores[i];
  }
  Places places;
  if (logic.root) remember(*logic.root, places);
}

void Carrier::remember(Task& task, Places& places) {
  if (Instance* instance = task.instance()) {
    places.enter(*instance);
    for (int i = 0; i < instance->states.size(); i++) {
      old_cells_.at(mix(places.of(instance), key_of_slot(*instance, i).hash())) =
          instance->states[i];
    }
  }
  for (Task* child : task.children()) remember(*child, places);
}

void Carrier::declared(Cell& cell, Instance* instance, int slot) {
  const Str key = instance ? key_of_slot(*instance, slot) : key_of_store(slot);
  Cell* old = old_cells_.get(instance ? mix(places_.of(instance), key.hash()) : key.hash());
  if (!old) return;
  if (!has_same_type(*old, cell.initial, key)) return complain(key, "its type has changed");
  carry(*old, cell, key);
  if (!instance) stores_.push({old, &cell, old->peek(), key});
}

bool Carrier::has_same_type(const Cell& old, Value initial, Str key) const {
  const Json &before = old_types_[key], &now = new_types_[key];
  if (!before.text.empty() && !now.text.empty()) return before.text == now.text;
  const auto test =
      before.null() || now.null() ? morph_logic_has_type_of : morph_logic_may_have_type_of;
  return is_truthy(test(initial, old.initial)) || is_truthy(test(initial, old.peek()));
}

void Carrier::carry(const Cell& old, Cell& cell, Str key) {
  const Value result = morph_logic_carry(old.peek());
  if (kind_of(result) == kArray) return cell.write(item_at(result, 0));
  complain(key, (Buffer() << text_of(result) << " cannot outlive its code").str());
}

void Carrier::catch_up() {
  for (const Store& store : stores_) {
    if (store.from->peek().word != store.carried.word) carry(*store.from, *store.to, store.key);
  }
}

void Carrier::complain(Str key, Str reason) {
  const Str line = (Buffer() << key << " starts again: " << reason).str();
  if (complaints_.index_of(line) < 0) complaints_.push(line);
}

void Carrier::report() const {
  for (const Str line : complaints_) note(line);
}

}  // namespace morph::ui
