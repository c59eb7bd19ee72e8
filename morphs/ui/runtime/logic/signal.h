// Signals, and what is computed from them.
//
// A write marks everything downstream as suspect. A read of something suspect compares the versions
// of its sources with those that it saw, and runs it again only if one has changed. A memo is
// linked to its sources only while something observes it, so nothing has to dispose of one.
#pragma once

#include "logic/values.h"

namespace morph::ui {

struct Link;

class Signal {
 public:
  explicit Signal(Value value = {}) : value_(value) {}

  // read gives the newest value, and makes the running computation depend on it.
  Value read();
  Value peek() const { return value_; }
  // write ignores a value that is Object.is-equal to the last.
  void write(Value value);

 protected:
  virtual void refresh() {}
  // observed is called when the first observer comes, and when the last goes.
  virtual void observed(bool) {}
  void notify();

  Value value_;
  uint32_t version_ = 0;
  Link* observers_ = nullptr;
  bool running_ = false;

 private:
  friend class Computation;
  friend struct Link;
  uint32_t last_run_ = 0;  // that which last read it
};

class Computation : public Signal {
 protected:
  // suspected is called when a source may have changed.
  virtual void suspected() = 0;
  // is_outdated brings the sources up to date, and reports whether one has changed.
  bool is_outdated();
  void link(bool linked);

  // Run makes what is read while it lasts the sources of a computation.
  class Run {
   public:
    explicit Run(Computation& computation);
    ~Run();
    // finish says that it did not end by an exception.
    void finish() { computation_.failed_ = false; }

   private:
    Computation& computation_;
    Computation* const outer_;
  };

  bool suspect_ = true, linked_ = false;

 private:
  friend class Signal;
  void depend_on(Signal& source);

  bool failed_ = true;  // or it has never run
  Vec<Link*> sources_;
  int used_ = 0;
  uint32_t run_ = 0;
};

class Memo : public Computation {
 protected:
  virtual Value compute() = 0;
  // is_frozen says that it must keep its value, whatever its sources say.
  virtual bool is_frozen() { return false; }

  bool always_changes_ = false;

 private:
  void refresh() override;
  void observed(bool now) override { link(now); }
  void suspected() override { notify(); }

  uint64_t checked_at_ = 0;
};

// Context sets, while it lasts, whether reads are tracked and whether writes are allowed.
class Context {
 public:
  enum Kind {
    kDeriving,   // reads are still tracked; writes throw
    kUntracked,  // writes stay as they were
    kEffect,     // reads are still tracked; writes are allowed
    kAction,     // reads are not tracked; writes are allowed
  };
  explicit Context(Kind kind);
  ~Context();

  // stop_tracking lasts until the innermost Context or Run ends.
  static void stop_tracking();
  static bool is_deriving();

 private:
  Computation* const reader_;
  const bool deriving_;
};

}  // namespace morph::ui
