// Tasks are the computations that do something: they keep a part of the window up to date, or run
// an effect. They form a tree in document order, which a flush walks down where it is due.
#pragma once

#include "logic/signal.h"
#include "tree/node.h"

namespace morph::ui {

class Instance;

class Task : public Computation {
 public:
  // It starts as the last child of its parent.
  explicit Task(Task* parent);

  // start runs it for the first time.
  void start();
  // update runs it if it is outdated, and then whatever is due below it.
  void update();
  // dispose ends its children, in order, and then itself.
  virtual void dispose();
  bool is_due() const { return due_; }
  bool is_disposed() const { return !linked_; }

  // is_doomed reports whether it is gone, or is in a branch that the next flush will unmount.
  bool is_doomed();

  // These let a reload tell which instance is which.
  Task* parent() const { return parent_; }
  const Vec<Task*>& children() const { return children_; }
  virtual Instance* instance() { return nullptr; }
  // row_key gives a hash of its key if it is a row of a list, and otherwise 0.
  virtual uint64_t row_key() { return 0; }
  virtual const Group* nodes() const { return nullptr; }

 protected:
  virtual void run() = 0;
  // is_leaving reports whether it will drop its children when it next runs.
  virtual bool is_leaving() { return false; }
  void suspected() override;
  void dispose_children();
  // set_children replaces them by some of them, and new ones, in a new order.
  void set_children(Vec<Task*> children);

  Vec<Task*> children_;

 private:
  Task* const parent_;
  int order_ = 0;
  bool due_ = false;
  Vec<Task*> due_children_;
};

// Region is a task that owns a stretch of nodes.
class Region : public Task {
 public:
  using Task::Task;
  Group& group() { return group_; }
  const Group* nodes() const override { return &group_; }

 protected:
  // clear unmounts the nodes and the tasks.
  virtual void clear();
  void hold(Node* node);

  Group group_;
};

}  // namespace morph::ui
