// Builds the flow tree from the children of elements.
#include "layout/layout.h"

namespace morph::ui {
namespace {

// What is out of flow counts as what it would have been.
bool is_inline_level(Node* node) {
  const Box* box = node->box();
  return box && box->style->out_of_flow() && !box->is_inline ? box->style->inline_at_heart
                                                             : !is_block_level(*node);
}

bool is_blank(Node* node, const Style& style) {
  if (node->box()) return node->box()->style->out_of_flow();
  for (const char c : static_cast<Text*>(node)->text) {
    const bool kept = style.keeps_spaces() || (c == '\n' && style.text.white_space == kPreLine);
    if (!is_space(c) || (kept && !style.is_flex())) return false;
  }
  return true;
}

Box* wrap(Box& parent, Vec<Node*> run) {
  Style* style = make<Style>();
  style->text = parent.style->text;
  style->display = kBlock;
  style->border = {};
  style->outline_width = 0;
  Box* box = make<Box>();
  box->kind = Node::kAnonymous;
  box->style = style;
  box->owner = &parent;
  box->flow = run;
  box->has_lines = true;
  box->regroup = false;
  for (Node* node : run) {
    if (!node->box()) continue;
    node->box()->up = box;
    box->width_follows_height |= node->box()->width_follows_height;
  }
  return box;
}

// wrap_runs puts each run of inline content in an anonymous box.
Vec<Node*> wrap_runs(Box& box, Vec<Node*> children) {
  Vec<Node*> flow, run;
  flow.reserve(children.size());
  const auto end_run = [&] {
    bool blank = true;
    for (Node* node : run) blank = blank && is_blank(node, *box.style);
    if (!blank) flow.push(wrap(box, run));
    for (Node* node : run.take()) {
      if (blank && node->box()) flow.push(node);
    }
  };
  for (Node* node : children) {
    const bool is_item =
        box.style->is_flex() && node->box() && widget_of(*node->box()) != Element::kBreak;
    if (!is_item && !is_block_level(*node)) {
      run.push(node);
      continue;
    }
    end_run();
    flow.push(node);
  }
  end_run();
  return flow;
}

void regroup(Element& element) {
  const Style& style = *element.style;
  Vec<Node*> flow;
  flow.reserve(element.children.size());
  bool has_blocks = false, has_inlines = false;
  for (Node* child : element.children) {
    if (Box* box = child->box()) {
      if (box->style->display == kNone) continue;
      box->up = &element;
      update_flow(*box);
    }
    has_blocks = has_blocks || is_block_level(*child);
    has_inlines = has_inlines || is_inline_level(child);
    flow.push(child);
  }
  element.is_inline = element.widget == Element::kBreak ||
                      (style.display == kInline && element.widget == Element::kPlain);
  element.has_lines = element.is_inline || (has_inlines && !has_blocks && !style.is_flex());
  element.flow = element.has_lines ? flow : wrap_runs(element, flow);
  if (style.is_flex()) {
    element.flow.sort(
        [](Node* a, Node* b) { return a->box()->style->order < b->box()->style->order; });
  }
  for (Node* node : element.flow) {
    if (node->box()) node->box()->up = &element;
  }
}

}  // namespace

bool is_block_level(Node& node) {
  const Box* box = node.box();
  return box && !box->is_inline && !box->style->out_of_flow() &&
         (box->style->display == kBlock || box->style->display == kFlex);
}

void update_flow(Box& box) {
  if (!box.dirty) return;
  box.widths = {};
  box.stretched_to = kUnknown;
  box.measured_in = {};
  box.forget_layout();
  box.dirty = false;
  box.unsettled = true;
  const bool regroups = box.regroup && box.element();
  if (regroups) regroup(*box.element());
  box.width_follows_height = widget_of(box) == Element::kImage || box.style->is_wrapping_column();
  for (Node* node : box.flow) {
    Box* child = node->box();
    if (!child) continue;
    if (child->dirty && !regroups) update_flow(*child);
    box.width_follows_height |= child->width_follows_height;
  }
  box.regroup = false;
}

}  // namespace morph::ui
