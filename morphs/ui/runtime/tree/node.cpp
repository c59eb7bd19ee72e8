#include "tree/node.h"

#include <cstdlib>

#include "optional.h"
#include "style/cascade.h"
#include "tree/document.h"

namespace morph::ui {

Document document;

namespace {

Element* element_around(Node* node) {
  while (node && !node->element()) node = node->owner;
  return node ? node->element() : nullptr;
}

// invalidate_match restyles all that a guard could now judge otherwise.
void invalidate_match(Element& element, bool others) {
  if (!element.base) return;  // it is yet to be styled
  const bool siblings = others && document.plan->sideways && element.parent;
  invalidate_style(siblings ? *element.parent : element, others);
}

void set_classes(Element& element, Str list) {
  const bool was_context = element.base && is_context(element, 0);
  element.class_list = list;
  element.classes = {};
  for (Str word = list.next_word(); !word.empty(); word = list.next_word()) {
    if (const Name name = document.plan->name_of(word)) element.classes.push(name);
  }
  if (element.base) invalidate_match(element, was_context || is_context(element, 0));
}

void set_field_attribute(Field& field, Str name, const Str* value) {
  const Str text = value ? *value : Str();
  if (name == "placeholder") field.placeholder = text;
  if (name == "type") field.password = text == "password";
  if (name == "maxlength") field.max_length = text.empty() ? -1 : std::atoi(text.c_str());
  if (name == "value") {
    field.bound = value;
    field.bound_value = text;
    if (value && field.now.value != text) field.now = {text, text.size, text.size};
  }
  document.changed = true;
}

void dissolve(const Group& group, Vec<Node*>& children) {
  for (Node* member : group.members) {
    if (member->kind == Node::kGroup) {
      dissolve(*static_cast<Group*>(member), children);
    } else {
      children.push(member);
    }
  }
}

void adopt(Element& parent, Vec<Node*> children) {
  parent.children = children;
  int count = 0;
  for (Node* child : children) count += child->element() != nullptr;
  Element* previous = nullptr;
  for (Node* child : children) {
    Element* element = child->element();
    if (!element) continue;
    if (element->parent && element->parent != &parent) invalidate_style(*element, true);
    element->parent = &parent;
    element->previous = previous;
    element->index = previous ? previous->index + 1 : 0;
    element->sibling_count = count;
    previous = element;
    if (!parent.base) continue;  // all of it is yet to be styled
    if (!element->base || document.plan->positional || document.plan->sideways) {
      invalidate_style(*element,
                       !element->base || is_context(*element, 0) || document.plan->sideways);
    }
  }
  invalidate_layout(parent, true);
}

// The children of html are the app's body, or else one that is implied around what the app has.
Vec<Node*> with_body(Vec<Node*> children) {
  for (Node* child : children) {
    document.body = child->element();
    if (document.body && document.body->plan->tag == "body") return children;
  }
  document.body = document.implied_body;
  adopt(*document.implied_body, children);
  children = {};
  children.push(document.implied_body);
  return children;
}

}  // namespace

Str Field::shown(Str mask) const {
  if (!password) return now.value;
  Buffer masked;
  for (int at = 0; at < now.value.size; now.value.decode(at)) masked << mask;
  return masked.str();
}

Element* make_element(Template& plan) {
  Element* element = make<Element>();
  element->kind = Node::kElementNode;
  element->plan = &plan;
  element->tag_name = document.plan->name_of(plan.tag);
  element->widget = plan.tag == "button"  ? Element::kButton
                    : plan.tag == "input" ? Element::kField
                    : plan.tag == "img"   ? Element::kImage
                    : plan.tag == "br"    ? Element::kBreak
                                          : Element::kPlain;
  if (element->widget == Element::kField) element->field = make<Field>();
  if (element->field || element->widget == Element::kButton) element->states = kEnabled;
  for (const Json& attribute : (*plan.json)["attrs"]) {
    set_attribute(*element, attribute.key, &attribute.text);
  }
  return element;
}

Text* make_text(Str text) {
  Text* node = make<Text>();
  node->kind = Node::kTextNode;
  node->text = text;
  return node;
}

void set_text(Text& node, Str text) {
  if (node.text == text) return;
  node.text = text;
  Element* parent = element_around(&node);
  if (parent) invalidate_layout(parent == document.html ? *document.implied_body : *parent, true);
}

void set_attribute(Element& element, Str name, const Str* value) {
  const Str text = value ? *value : Str();
  if (name == "class") {
    set_classes(element, text);
  } else if (name == "id") {
    element.id = text;
    const Name before = element.id_name;
    element.id_name = document.plan->name_of(text);
    if (element.id_name != before) invalidate_match(element, true);
  } else if (name == "disabled") {
    if (!(element.states & (kEnabled | kDisabled))) return;  // only a widget can be disabled
    set_state(element, kDisabled, value);
    set_state(element, kEnabled, !value);
  } else if (name == "tabindex") {
    element.has_tab_index = value;
    element.skips_tab = text.starts_with("-");
  } else if (name == "src" && element.widget == Element::kImage) {
    element.picture = features.find_picture(text);
    invalidate_layout(element, false);
  } else if (element.field) {
    set_field_attribute(*element.field, name, value);
  }
}

void set_state(Element& element, int state, bool on) {
  const int states = on ? element.states | state : element.states & ~state;
  if (states == element.states) return;
  element.states = states;
  document.changed = true;
  invalidate_match(element, is_context(element, state));
}

void set_members(Group& group, Vec<Node*> members) {
  group.members = members;
  for (Node* member : members) member->owner = &group;
  Element* element = element_around(&group);
  if (!element || element->reshaped) return;
  element->reshaped = true;
  document.reshaped.push(element);
}

void retire(Node& node) {
  if (node.kind == Node::kTextNode) return;
  if (Element* element = node.element()) element->gone = true;
  for (Node* member : static_cast<Group&>(node).members) retire(*member);
}

void invalidate_style(Element& element, bool below) {
  if (!element.stale) document.stale.push(&element);
  element.stale = true;
  element.stale_below = element.stale_below || below;
}

void invalidate_layout(Box& box, bool regroup) {
  document.changed = true;
  box.regroup = box.regroup || regroup;
  for (Box* at = &box; at; at = at->up) at->dirty = true;
}

void update_children() {
  for (Element* element : document.reshaped.take()) {
    element->reshaped = false;
    if (element->gone) continue;
    Vec<Node*> children;
    children.reserve(element->members.size());
    dissolve(*element, children);
    adopt(*element, element == document.html ? with_body(children) : children);
  }
}

void open_document(const Plan& plan) {
  document.plan = &plan;
  document.html = make_element(*plan.html);
  document.html->states = kRoot;
  document.body = document.implied_body = make_element(*plan.body);

  Style* style = document.window_style = make<Style>();
  style->display = kBlock;
  style->overflow[kX] = style->overflow[kY] = kAuto;
  style->border = {};
  style->outline_width = 0;
  document.viewport = make<Box>();
  document.viewport->kind = Node::kAnonymous;
  document.viewport->style = style;
  document.viewport->regroup = false;
  document.viewport->flow.push(document.html);
  document.html->up = document.viewport;

  const Json& config = plan.json["config"];
  resize_document({config["width"].number, config["height"].number});
}

void resize_document(Point size) {
  document.size = size;
  invalidate_style(*document.html, true);  // for vw and vh
  invalidate_layout(*document.viewport, false);
}

}  // namespace morph::ui
