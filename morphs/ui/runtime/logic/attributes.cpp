// Computed attributes, inline styles and handlers.
#include "logic/component.h"
#include "logic/logic.h"
#include "optional.h"
#include "tree/document.h"

namespace morph::ui {

// Entry is an attribute of an element that has a spread.
struct Entry {
  Str name;
  Value value;
};

struct Spread {
  Vec<Entry> entries;

  const Entry* find(Str name) const {
    for (int i = entries.size() - 1; i >= 0; i--) {
      if (entries[i].name == name) return &entries[i];
    }
    return nullptr;
  }
};

namespace {

constexpr Str kStylePrefix = "style:";

void add_declaration(Str property, Value value, Vec<Declaration>& to) {
  if (!is_nullish(value)) features.parse_declaration(property, text_of(value), to);
}

// set_style fills one of an element's lists of computed declarations.
void set_style(Element& element, int list, Str name, Value value) {
  Vec<Declaration> declarations;
  if (name == "style") {
    const Value entries = style_entries(value);
    for (int i = 0; i < length_of(entries); i += 2)
      add_declaration(text_of(item_at(entries, i)), item_at(entries, i + 1), declarations);
  } else {
    add_declaration(name.starts_with(kStylePrefix) ? name.from(kStylePrefix.size) : name, value,
                    declarations);
  }
  while (element.computed_style.size() <= list) element.computed_style.push({});
  element.computed_style[list] = declarations;
  if (element.base) invalidate_style(element, false);
}

void apply(Element& element, int list, Str name, Value value) {
  if (name == "width" || name == "height") return set_style(element, name == "height", name, value);
  if (name == "style" || name.starts_with(kStylePrefix))
    return set_style(element, 2 + list, name, value);
  // `className={ok && 'on'}` is common, so false is absent too.
  const bool absent = name == "disabled"
                          ? !is_truthy(value)
                          : is_nullish(value) || (is_false(value) && name != "value");
  const Str text = absent ? Str() : text_of(value);
  set_attribute(element, name, absent ? nullptr : &text);
}

class Attribute final : public Task {
 public:
  Attribute(Task* owner, Element* element, int index)
      : Task(owner), element_(*element), index_(index) {}

 private:
  void run() override {
    const Binding& binding = element_.plan->bindings[index_];
    const Context context(Context::kDeriving);
    Run run(*this);
    const Value value = element_.view->evaluate(binding.slot);
    if (!applied_ || !same_value(value, value_)) apply(element_, index_, binding.name, value);
    applied_ = true;
    value_ = value;
    run.finish();
  }

  Element& element_;
  const int index_;
  bool applied_ = false;
};

// Attributes has all those of an element with a spread, since a later one overrides an earlier.
class Attributes final : public Task {
 public:
  Attributes(Task* owner, Element* element) : Task(owner), element_(*element) {
    element->spread = make<Spread>();
  }

  Signal children;

 private:
  void run() override {
    const Context context(Context::kDeriving);
    Run run(*this);
    Spread now;
    for (const Binding& binding : element_.plan->bindings) {
      const Value value = element_.view->evaluate(binding.slot);
      if (binding.name != "...") {
        now.entries.push({binding.name, value});
        continue;
      }
      const Value entries = attribute_entries(value);
      for (int i = 0; i < length_of(entries); i += 2)
        now.entries.push({text_of(item_at(entries, i)), item_at(entries, i + 1)});
    }
    for (const Entry& old : element_.spread->entries) {
      if (!now.find(old.name) && is_attribute(old.name)) apply(element_, 0, old.name, {});
    }
    for (const Entry& entry : now.entries) {
      if (now.find(entry.name) == &entry && is_attribute(entry.name))
        apply(element_, 0, entry.name, entry.value);
    }
    children.write(now.find("children") ? now.find("children")->value : Value{});
    *element_.spread = now;
    run.finish();
  }

  static bool is_attribute(Str name) { return !name.starts_with("on") && name != "children"; }

  Element& element_;
};

Value handler_of(Element& element, EventType type) {
  const Str name = kEventNames[type];
  if (element.spread) {
    const Entry* entry = element.spread->find(
        (Buffer() << "on" << (type == kDoubleClick ? "doubleclick" : name)).str());
    return entry ? entry->value : Value{};
  }
  for (const Binding& handler : element.plan->handlers) {
    if (handler.name == name) return element.view->evaluate(handler.slot);
  }
  return {};
}

}  // namespace

Signal* bind_attributes(Element& element, const Mount& at) {
  if (element.plan->slot("...") >= 0)
    return &started(make<Attributes>(at.owner, &element))->children;
  for (int i = 0; i < element.plan->bindings.size(); i++)
    make<Attribute>(at.owner, &element, i)->start();
  return nullptr;
}

void run_handler(Element& element, Event& event) {
  if (logic.stopped) return;
  const Context context(Context::kAction);
  const Value handler = handler_of(element, event.type);
  if (is_truthy(handler)) call_handler(handler, event);
}

}  // namespace morph::ui
