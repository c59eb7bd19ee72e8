// Taking a new plan without mounting anything again, so that no effect runs and no timer is lost.
// Tasks and elements point to templates, so those stay where they are, and get new contents.
#include "dev.h"

namespace morph::ui {
namespace {

bool same_bindings(const Vec<Binding>& a, const Vec<Binding>& b) {
  bool same = a.size() == b.size();
  for (int i = 0; same && i < a.size(); i++)
    same = a[i].name == b[i].name && a[i].slot == b[i].slot;
  return same;
}

bool same_texts(const Json& a, const Json& b) {
  bool same = a.items.size() == b.items.size();
  for (const Json& item : a) same = same && item.text == b[item.key].text;
  return same;
}

bool same_shape(const Template& a, const Template& b) {
  const Json &first = *a.json, &second = *b.json;
  bool same = a.kind == b.kind && a.tag == b.tag && a.children.size() == b.children.size() &&
              same_bindings(a.bindings, b.bindings) && same_bindings(a.handlers, b.handlers) &&
              first["text"].text.empty() == second["text"].text.empty() &&
              (a.kind != Template::kComponent || same_texts(first["attrs"], second["attrs"]));
  for (int i = 0; same && i < a.children.size(); i++) {
    same = same_shape(*a.children[i], *b.children[i]);
  }
  return same;
}

class Patch {
 public:
  // refill gives a template the contents of its successor. Rows and children are views too, so it
  // may come twice.
  void refill(Template& old, const Template& fresh) {
    if (former_.get(address(&old))) return;
    former_.at(address(&old)) = old.json;
    if (old.kind == Template::kText) {
      texts_.at(address((*old.json)["text"].text.data)) = &(*fresh.json)["text"];
    }
    const Vec<Template*> children = old.children;
    for (int i = 0; i < children.size(); i++) refill(*children[i], *fresh.children[i]);
    old = fresh;
    old.children = children;
  }

  void apply(Node& node) {
    if (node.kind == Node::kTextNode) {
      // Static text is the very bytes of its template.
      Text& text = static_cast<Text&>(node);
      const Json* fresh = text.text.empty() ? nullptr : texts_.get(address(text.text.data));
      if (fresh) set_text(text, fresh->text), text.text = fresh->text;
      return;
    }
    if (node.element()) apply_to(*node.element());
    for (Node* member : static_cast<Group&>(node).members) apply(*member);
  }

 private:
  void apply_to(Element& element) {
    const Json& before = (*former_.get(address(element.plan)))["attrs"];
    const Json& now = (*element.plan->json)["attrs"];
    for (const Json& attribute : before) {
      if (now[attribute.key].null()) set_attribute(element, attribute.key, nullptr);
    }
    for (const Json& attribute : now) {
      if (!before[attribute.key].is(attribute.text)) {
        set_attribute(element, attribute.key, &attribute.text);
      }
    }
    // Each plan numbers the names in its own way.
    const Str id = element.id, classes = element.class_list;
    element.tag_name = document.plan->name_of(element.plan->tag);
    set_attribute(element, "id", &id);
    set_attribute(element, "class", &classes);
  }

  Table<const Json*> former_, texts_;
};

}  // namespace

bool restyle(const Plan& plan) {
  const Plan& old = *document.plan;
  // A computed src or style has been resolved with these already.
  bool same = old.views.size() == plan.views.size() &&
              same_texts(old.json["images"], plan.json["images"]) &&
              same_texts(old.json["variables"], plan.json["variables"]);
  for (int i = 0; same && i < old.views.size(); i++) {
    same = same_shape(*old.views[i], *plan.views[i]);
  }
  if (!same) return false;
  Patch patch;
  patch.refill(*old.html, *plan.html);
  for (int i = 0; i < old.views.size(); i++) patch.refill(*old.views[i], *plan.views[i]);
  Plan* patched = make<Plan>(plan);
  patched->html = old.html;
  patched->body = old.body;
  patched->views = old.views;
  document.plan = patched;
  patch.apply(*document.html);
  patch.apply(*document.implied_body);
  invalidate_style(*document.html, true);
  return true;
}

}  // namespace morph::ui
