#include "logic/task.h"

namespace morph::ui {

Task::Task(Task* parent) : parent_(parent) {
  linked_ = true;
  if (!parent) return;
  order_ = parent->children_.size();
  parent->children_.push(this);
}

void Task::start() {
  suspect_ = false;
  run();
}

void Task::suspected() {
  for (Task* at = this; at && !at->due_; at = at->parent_) {
    at->due_ = true;
    if (at->parent_) at->parent_->due_children_.push(at);
  }
}

void Task::update() {
  if (is_disposed()) return;
  // It stays due while it runs, so that the children that it marks are served in this walk.
  if (suspect_ && is_outdated()) run();
  due_ = false;
  Vec<Task*> children = due_children_.take();
  if (suspect_) suspected();
  children.sort([](const Task* a, const Task* b) { return a->order_ < b->order_; });
  for (Task* child : children) child->update();
}

void Task::dispose() {
  link(false);
  dispose_children();
}

void Task::dispose_children() {
  for (Task* child : children_.take()) child->dispose();
}

void Task::set_children(Vec<Task*> children) {
  children_ = children;
  for (int i = 0; i < children.size(); i++) children[i]->order_ = i;
}

bool Task::is_doomed() {
  return is_disposed() || (parent_ && parent_->is_doomed()) ||
         (suspect_ && !running_ && is_leaving());
}

void Region::clear() {
  dispose_children();
  retire(group_);
  if (!group_.members.empty()) set_members(group_, {});
}

void Region::hold(Node* node) {
  Vec<Node*> members;
  members.push(node);
  set_members(group_, members);
}

}  // namespace morph::ui
