#include "style/cascade.h"

#include <initializer_list>

#include "optional.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

bool has_names(const Guard& guard, const Element& element) {
  if (guard.tag && guard.tag != element.tag_name) return false;
  for (const Name id : guard.ids) {
    if (id != element.id_name) return false;
  }
  for (const Name name : guard.classes) {
    if (element.classes.index_of(name) < 0) return false;
  }
  return true;
}

bool is_at(Guard::Position position, const Element& element) {
  const int place = position.from_end ? element.sibling_count - element.index : element.index + 1;
  const int past = (element.parent ? place : 1) - position.offset;
  return position.step ? past % position.step == 0 && past / position.step >= 0 : past == 0;
}

// A miss says how far it rules out other tries. Without that, descendant and sibling combinators
// would backtrack exponentially.
enum Match { kMatches, kNotHere, kNoSibling, kNoAncestor };

Match match(const Guard& guard, const Element& element) {
  if ((guard.states & ~element.states) || !has_names(guard, element)) return kNotHere;
  for (const Guard::Position position : guard.positions) {
    if (!is_at(position, element)) return kNotHere;
  }
  for (const Guard* inner : guard.none_of) {
    if (match(*inner, element) == kMatches) return kNotHere;
  }
  if (!guard.before) return kMatches;
  const bool upwards = guard.combinator == ' ' || guard.combinator == '>';
  for (const Element* at = &element; (at = upwards ? at->parent : at->previous);) {
    const Match result = match(*guard.before, *at);
    if (result == kMatches || result == kNoAncestor || guard.combinator == '+') return result;
    if (guard.combinator == '>') return kNoSibling;
    if (guard.combinator == '~' && result == kNoSibling) return result;
  }
  return upwards ? kNoAncestor : kNoSibling;
}

// Cascade collects the winning value of each property.
class Cascade {
 public:
  void add(const Vec<Declaration>& declarations, bool important = false) {
    for (const Declaration& d : declarations) {
      const int index = d.property - kProperties;
      winners_[index] = d.value;
      important_[index / 64] |= uint64_t{important} << index % 64;
    }
  }

  void add(const Vec<const Rule*>& rules, bool important) {
    for (const Rule* rule : rules) {
      if (rule->important == important) add(rule->declarations, important);
    }
  }

  const Style* compute(Style* style, const Style& parent, bool is_root) const {
    for (int i = 0; i < kPropertyCount; i++) {
      const Property& property = kProperties[i];
      if (winners_[i]) {
        set_property(property, *winners_[i], *style, parent);
      } else if (property.flags & Property::kCurrentColor) {
        property.in<Color>(*style) = style->text.color;
      }
      if (is_root && i == 0) document.root_font_size = style->text.font_size;
    }
    std::memcpy(style->important, important_, sizeof important_);
    finish_style(*style, parent);
    return style;
  }

 private:
  const Json* winners_[kPropertyCount] = {};
  uint64_t important_[(kPropertyCount + 63) / 64] = {};
  static_assert(sizeof important_ == sizeof Style::important);
};

const Style* compute(Element& element, const Style& parent, bool placeholder) {
  static Vec<const Rule*> rules;
  rules.clear();
  const bool is_root = &element == document.html;
  if (is_root && !placeholder) document.root_font_size = 16;
  uint64_t inputs = placeholder;
  for (const float n : {document.size.x, document.size.y, document.root_font_size}) {
    inputs = mix(inputs, static_cast<uint64_t>(n * 1024));
  }
  Template& plan = *element.plan;
  for (const Rule* rule : plan.rules) {
    if (rule->placeholder != placeholder) continue;
    if (rule->guard && match(*rule->guard, element) != kMatches) continue;
    inputs = mix(inputs, reinterpret_cast<uintptr_t>(rules.push(rule)));
  }
  const bool sharable = element.computed_style.empty() && !is_root;
  for (const Template::Shared& shared : plan.shared) {
    if (sharable && shared.inputs == inputs && shared.parent == &parent) return shared.style;
  }

  Cascade cascade;
  Style* style = make<Style>();
  style->text = parent.text;
  // An image's width and height attributes are the first two lists, and any rule overrides them.
  const int lists = placeholder ? 0 : element.computed_style.size();
  for (int i = 0; i < lists && i < 2; i++) cascade.add(element.computed_style[i]);
  cascade.add(rules, false);
  if (placeholder) {
    style->text.color.a /= 2;
  } else {
    cascade.add(plan.inline_style);
    for (int i = 2; i < lists; i++) cascade.add(element.computed_style[i]);
  }
  cascade.add(rules, true);
  cascade.compute(style, parent, is_root);
  if (sharable) plan.shared[plan.next_shared++ & 3] = {inputs, &parent, style};
  return style;
}

void note_change(Element& element, const Style& before, const Style& after) {
  document.changed = true;
  const bool regroups = before.display != after.display || before.order != after.order ||
                        before.out_of_flow() != after.out_of_flow() ||
                        before.inline_at_heart != after.inline_at_heart;
  if (regroups && element.parent) invalidate_layout(*element.parent, true);
  const bool recasts = before.display != after.display || before.main_axis() != after.main_axis();
  for (int i = 0; recasts && i < element.children.size(); i++) {
    if (Box* child = element.children[i]->box()) child->dirty = true;  // it is in another context
  }
  for (const Property& property : kProperties) {
    if (property.flags & Property::kPaintOnly || property.same(before, after)) continue;
    return invalidate_layout(element, true);
  }
  if (before.text.decorations != after.text.decorations) invalidate_layout(element, true);
}

// affects_children reports whether the styles of an element's children may change with its own.
// They are all restyled where the plan says `inherit` of a property that is not inherited.
bool affects_children(const Style& before, const Style& after) {
  return std::memcmp(&before.text, &after.text, sizeof before.text) != 0 ||
         before.display != after.display || !document.plan->json["inherits"].null();
}

void restyle(Element& element, bool below) {
  below = below || element.stale_below;
  element.stale = element.stale_below = false;
  const Style& parent = *(element.parent ? element.parent->style : document.viewport->style);
  const Style *before = element.style, *base_before = element.base;
  const float root_font_size = document.root_font_size;
  // An equal style keeps its address, by which the display list tells that nothing has changed.
  const Style* base = compute(element, parent, false);
  if (!base_before || (base != base_before && std::memcmp(base, base_before, sizeof *base) != 0))
    element.base = base;
  element.style = features.animate ? features.animate(element, base_before, parent) : element.base;
  if (element.field) element.field->placeholder_style = compute(element, *element.style, true);

  if (before && before != element.style) note_change(element, *before, *element.style);
  below = below || root_font_size != document.root_font_size ||
          (before && (before->display == kNone) != (element.style->display == kNone));
  if (before && !below && (before == element.style || !affects_children(*before, *element.style))) {
    return;
  }
  for (Node* child : element.children) {
    if (Element* inner = child->element()) restyle(*inner, below);
  }
}

}  // namespace

bool is_context(const Element& element, int states) {
  for (const Guard* guard : document.plan->contexts) {
    if ((!states || guard->states & states) && has_names(*guard, element)) return true;
  }
  return false;
}

void update_styles() {
  struct Entry {
    Element* element;
    int depth;
  };
  Vec<Entry> queue;
  for (Element* element : document.stale.take()) {
    int depth = 0;
    for (const Element* at = element; at; at = at->parent) depth++;
    queue.push({element, depth});
  }
  queue.sort([](Entry a, Entry b) { return a.depth < b.depth; });
  for (const Entry entry : queue) {
    Element& element = *entry.element;
    if (!element.stale || element.gone) continue;
    if (&element == document.html || (element.parent && element.parent->base)) {
      restyle(element, false);
    } else {
      element.stale = false;  // it will be styled when it joins the document
    }
  }
}

}  // namespace morph::ui
