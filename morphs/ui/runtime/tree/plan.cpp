#include "tree/plan.h"

namespace morph::ui {
namespace {

class Loader {
 public:
  explicit Loader(Plan& plan) : plan_(plan) {}

  void load() {
    Name name = 0;
    for (const Json& text : plan_.json["names"]) {
      plan_.names.add(text.text.hash(), make<Plan::Interned>(text.text, ++name));
    }
    for (const Json& style : plan_.json["styles"]) {
      rules_.push(make<Rule>(guard(style["guard"], false), !style["important"].null(),
                             !style["placeholder"].null(), declarations_of(style["declarations"])));
    }
    plan_.html = node(plan_.json["root"]);
    plan_.body = plan_.html->children[0];
    // View 0 shows what its one slot gives. It is how a component picks among its returns.
    node(*make<Json>(parse_json(R"({"id":0,"kind":"expression","bindings":[{"slot":0}]})")));
    for (const Json& component : plan_.json["components"]) node(component["view"]);
    for (const Json& view : plan_.json["views"]) node(view);
  }

 private:
  const Guard* guard(const Json& json, bool is_context) {
    if (json.null()) return nullptr;
    Guard* g = make<Guard>();
    g->tag = json["tag"].integer();
    g->states = json["states"].integer();
    for (const Json& id : json["ids"]) g->ids.push(id.integer());
    for (const Json& name : json["classes"]) g->classes.push(name.integer());
    for (const Json& at : json["positions"]) {
      g->positions.push({at["step"].integer(), at["offset"].integer(), !at["from_end"].null()});
    }
    for (const Json& inner : json["not"]) g->none_of.push(guard(inner, is_context));
    g->before = guard(json["before"], true);
    g->combinator = g->before ? json["combinator"].text[0] : 0;
    if (is_context) plan_.contexts.push(g);
    plan_.positional = plan_.positional || !g->positions.empty();
    plan_.sideways = plan_.sideways || g->combinator == '+' || g->combinator == '~';
    return g;
  }

  static Vec<Binding> bindings(const Json& list) {
    Vec<Binding> all;
    for (const Json& binding : list) all.push({binding["name"].text, binding["slot"].integer()});
    return all;
  }

  Template* node(const Json& json) {
    constexpr const char* kKinds[] = {"element",     "text", "expression",
                                      "conditional", "list", "component"};
    int kind = 0;
    while (kind < Template::kFragment && !json["kind"].is(kKinds[kind])) kind++;
    Template* t = make<Template>();
    t->kind = static_cast<Template::Kind>(kind);
    t->json = &json;
    t->tag = json["tag"].text;
    t->bindings = bindings(json["bindings"]);
    t->handlers = bindings(json["handlers"]);
    t->inline_style = declarations_of(json["inline"]);
    for (const Json& index : json["style"]) t->rules.push(rules_[index.integer()]);
    for (const Json& child : json["children"]) t->children.push(node(child));
    if (const Json& id = json["id"]; !id.null()) {
      while (plan_.views.size() <= id.integer()) plan_.views.push(nullptr);
      plan_.views[id.integer()] = t;
    }
    return t;
  }

  Plan& plan_;
  Vec<const Rule*> rules_;
};

}  // namespace

const char* const kEventNames[] = {"click",      "dblclick",   "mousedown", "mouseup",
                                   "mouseenter", "mouseleave", "keydown",   "keyup",
                                   "input",      "change",     "focus",     "blur"};

int Template::slot(Str name) const {
  for (const Binding& binding : bindings) {
    if (binding.name == name) return binding.slot;
  }
  return -1;
}

Name Plan::name_of(Str text) const {
  const Interned* found = names.find(text.hash(), [&](auto& entry) { return entry.text == text; });
  return found ? found->name : 0;
}

const Plan* load_plan(Str text) {
  Plan* plan = make<Plan>();
  plan->json = parse_json(text);
  if (plan->json.null()) fail("the plan is damaged");
  Loader(*plan).load();
  return plan;
}

}  // namespace morph::ui
