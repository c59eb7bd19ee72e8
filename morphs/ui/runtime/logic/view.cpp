#include "logic/view.h"

#include "optional.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

class Test final : public Memo {
 public:
  Test(View* view, int slot) : view_(view), slot_(slot) {}

 private:
  Value compute() override { return view_->evaluate(slot_); }

  View* const view_;
  const int slot_;
};

class Conditional final : public Region {
 public:
  Conditional(Template* plan, Mount at)
      : Region(at.owner),
        plan_(*plan),
        view_(at.view),
        test_(make<Test>(view_, plan->bindings[0].slot)) {}

 private:
  int choose() {
    const Value value = test_->read();
    return !(plan_.bindings[0].name == "defined" ? !is_nullish(value) : is_truthy(value));
  }

  void run() override {
    int branch;
    {
      Run run(*this);
      branch = choose();
      run.finish();
    }
    if (branch == branch_) return;
    clear();
    branch_ = branch;
    hold(mount(*plan_.children[branch], {view_, this, plan_.bindings[0].slot, test_}));
  }

  bool is_leaving() override {
    const Context context(Context::kUntracked);
    return choose() != branch_;
  }

  Template& plan_;
  View* const view_;
  Signal* const test_;
  int branch_ = -1;
};

Vec<Node*> mount_all(Template& plan, const Mount& at) {
  Vec<Node*> nodes;
  nodes.reserve(plan.children.size());
  for (Template* child : plan.children) nodes.push(mount(*child, at));
  return nodes;
}

Node* mount_element(Template& plan, const Mount& at) {
  Element* element = make_element(plan);
  element->view = at.view;
  Signal* given = plan.bindings.empty() ? nullptr : features.bind_attributes(*element, at);
  Vec<Node*> members = mount_all(plan, at);
  if (given && members.empty()) members.push(&started(make<Hole>(at.owner, given))->group());
  if (!members.empty()) set_members(*element, members);
  return element;
}

}  // namespace

Value View::evaluate(int slot) {
  return live ? call(item_at(slots.peek(), slot)) : item_at(slots.read(), slot);
}

Node* mount(Template& plan, const Mount& at) {
  switch (plan.kind) {
    case Template::kElement:
      return mount_element(plan, at);
    case Template::kText:
      return make_text((*plan.json)["text"].text);
    case Template::kExpression: {
      const int slot = plan.bindings[0].slot;
      return &started(make<Hole>(at.owner, slot == at.test_slot ? at.test : nullptr, at.view, slot))
                  ->group();
    }
    case Template::kConditional:
      return &features.mount_conditional(plan, at)->group();
    case Template::kList:
      return &features.mount_list(plan, at)->group();
    case Template::kComponent:
      return &features.mount_component(plan, at)->group();
    case Template::kFragment:
      break;
  }
  Group* group = make<Group>();
  set_members(*group, mount_all(plan, at));
  return group;
}

Region* mount_conditional(Template& plan, const Mount& at) {
  return started(make<Conditional>(&plan, at));
}

Value Hole::evaluate() {
  const Context context(Context::kDeriving);
  return source_ ? source_->read() : view_->evaluate(slot_);
}

void Hole::run() {
  Value value;
  {
    Run run(*this);
    value = evaluate();
    run.finish();
  }
  show(value);
}

bool Hole::is_leaving() {
  const Context context(Context::kUntracked);
  return kind_ >= 0 && inner_->live && (source_ || view_) && !same_value(evaluate(), value_shown_);
}

void Hole::clear() {
  Region::clear();
  kind_ = kNothing;
  text_ = nullptr;
}

void Hole::show(Value value) {
  const int kind = kind_of(value);
  const bool is_view = kind >= 0, live = kind % 2;
  const bool keeps =
      kind == kind_ && (!is_view || (live ? same_value(value, value_shown_)
                                          : same_value(key_of(value), key_of(value_shown_))));
  if (!keeps) clear();
  kind_ = kind;
  value_shown_ = is_view ? value : Value{};
  if (kind == kString) {
    keeps ? set_text(*text_, text_of(value)) : hold(text_ = make_text(text_of(value)));
  } else if (kind == kArray) {
    keeps ? items_->write(value)
          : hold(&features.mount_array(*(items_ = make<Signal>(value)), this)->group());
  } else if (is_view && keeps) {
    inner_->slots.write(slots_of(value));
  } else if (is_view) {
    inner_ = make<View>(Signal(slots_of(value)), live);
    hold(mount(*document.plan->views[kind / 2], {inner_, this}));
  }
}

}  // namespace morph::ui
