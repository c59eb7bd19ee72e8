// Matching the old document's elements with the new one's. An edit may add, move or change any of
// them, so within an instance they are paired by their looks first, and those that are left in
// order.
#include "dev.h"
#include "input/focus.h"
#include "layout/scroll.h"

namespace morph::ui {
namespace {

using Spot = Posture::Spot;

class Survey {
 public:
  Survey() {
    if (logic.root) note_regions(*logic.root);
    visit(*document.html, 0);
  }

  Vec<Spot> spots;

 private:
  void note_regions(Task& task) {
    if (task.instance()) places_.enter(*task.instance());
    if (task.instance() || task.row_key()) regions_.at(address(task.nodes())) = places_.of(&task);
    for (Task* child : task.children()) note_regions(*child);
  }

  void visit(Node& node, uint64_t place) {
    if (node.kind == Node::kTextNode) return;
    if (const uint64_t own = regions_.get(address(&node))) place = own;
    if (Element* element = node.element(); element && element->style) consider(*element, place);
    for (Node* member : static_cast<Group&>(node).members) visit(*member, place);
  }

  void consider(Element& element, uint64_t place) {
    const bool is_button = element.widget == Element::kButton;
    if (!element.field && !is_button && !element.has_tab_index && !element.scrolls()) return;
    const uint64_t kind = mix(place, element.field ? 2 + element.field->password : is_button);
    // An id says which element it is, whatever else has been edited.
    const uint64_t looks = element.id.empty() ? looks_of(*element.plan) : element.id.hash();
    spots.push({&element, kind, mix(mix(kind, 1), looks), false});
  }

  static uint64_t looks_of(const Template& plan) {
    uint64_t hash = plan.tag.hash();
    for (const Json& attribute : (*plan.json)["attrs"]) hash = mix(hash, attribute.text.hash());
    for (const Template* child : plan.children)
      hash = mix(hash, (*child->json)["text"].text.hash());
    return hash;
  }

  Places places_;
  Table<uint64_t> regions_;
};

// A bound input shows what its state says, so it takes over the caret only if that is the same
// text.
void restore_field(const Field& from, Field& to) {
  if (to.bound && to.now.value != from.now.value) return;
  to.now = from.now;
  to.undo = from.undo;
  to.redo = from.redo;
  to.scroll = from.scroll;
}

}  // namespace

Posture::Posture()
    : spots_(Survey().spots),
      focused_(document.focused),
      window_scroll_(document.viewport->scroll) {}

void Posture::restore() {
  const Vec<Spot> spots = Survey().spots;
  for (const uint64_t Spot::* name : {&Spot::looks, &Spot::kind}) {
    Places before, now;
    Table<Spot*> old;
    for (Spot& spot : spots_) {
      if (!spot.matched) old.at(before.numbered(spot.*name)) = &spot;
    }
    for (Spot& spot : spots) {
      Spot* match = spot.matched ? nullptr : old.get(now.numbered(spot.*name));
      if (!match) continue;
      spot.matched = match->matched = true;
      const Element& from = *match->element;
      if (from.field) restore_field(*from.field, *spot.element->field);
      if (&from == focused_) hand_focus_to(*spot.element, from.states & kFocusVisible);
      scroll_to(*spot.element, from.scroll);
    }
  }
  scroll_to(*document.viewport, window_scroll_);
  document.changed = true;
}

}  // namespace morph::ui
