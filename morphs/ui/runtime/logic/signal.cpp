#include "logic/signal.h"

namespace morph::ui {

// Link is one dependency. While it is attached, it is in its source's list of observers.
struct Link {
  Signal* source;
  Computation* observer;
  uint32_t version;
  Link *previous, *next;

  void attach() {
    previous = nullptr;
    next = source->observers_;
    source->observers_ = this;
    next ? void(next->previous = this) : source->observed(true);
  }

  void detach() {
    (previous ? previous->next : source->observers_) = next;
    if (next) next->previous = previous;
    previous = next = nullptr;
    if (!source->observers_) source->observed(false);
  }
};

namespace {

Computation* reader;
bool deriving;
uint64_t writes = 1;  // if this has not moved, nothing is out of date

}  // namespace

Value Signal::read() {
  if (running_) return value_;  // a derivation is reading the variables that it sets
  refresh();
  if (reader) reader->depend_on(*this);
  return value_;
}

void Signal::write(Value value) {
  if (same_value(value, value_)) return;
  value_ = value;
  version_++;
  writes++;
  notify();
}

void Signal::notify() {
  for (Link* link = observers_; link; link = link->next) {
    if (link->observer->suspect_) continue;
    link->observer->suspect_ = true;
    link->observer->suspected();
  }
}

// A run mostly reads what the last one did, in the same order, and then keeps the links.
void Computation::depend_on(Signal& source) {
  if (source.last_run_ == run_) return;
  source.last_run_ = run_;
  if (used_ == sources_.size() || sources_[used_]->source != &source) {
    Link* link = make<Link>(&source, this, 0u, nullptr, nullptr);
    if (linked_) link->attach();
    sources_.push(link);
    sources_.back() = sources_[used_];
    sources_[used_] = link;
  }
  sources_[used_++]->version = source.version_;
}

bool Computation::is_outdated() {
  suspect_ = false;
  for (int i = 0; i < sources_.size() && !failed_; i++) {
    failed_ = true;  // in case a source throws
    Signal& source = *sources_[i]->source;
    if (!source.running_) source.refresh();
    failed_ = source.version_ != sources_[i]->version;
  }
  return failed_;
}

void Computation::link(bool linked) {
  if (linked == linked_) return;
  linked_ = linked;
  for (Link* link : sources_) linked ? link->attach() : link->detach();
}

Computation::Run::Run(Computation& computation) : computation_(computation), outer_(reader) {
  static uint32_t runs;
  reader = &computation;
  computation.run_ = ++runs;
  computation.used_ = 0;
  computation.running_ = computation.failed_ = true;
}

Computation::Run::~Run() {
  reader = outer_;
  computation_.running_ = false;
  while (computation_.sources_.size() > computation_.used_) {
    Link* unused = computation_.sources_.pop();
    if (computation_.linked_) unused->detach();
  }
}

void Memo::refresh() {
  if (checked_at_ == writes || (linked_ && !suspect_ && checked_at_ != 0)) return;
  if (version_ > 0 && is_frozen()) {
    suspect_ = false;
    checked_at_ = 0;  // it is asked again, in case that passes
    return;
  }
  checked_at_ = 0;
  if (is_outdated()) {
    const Context context(Context::kDeriving);
    Run run(*this);
    const Value value = compute();
    run.finish();
    version_ += always_changes_ || version_ == 0 || !same_value(value, value_);
    value_ = value;
  }
  checked_at_ = writes;
}

Context::Context(Kind kind) : reader_(reader), deriving_(deriving) {
  if (kind == kUntracked || kind == kAction) reader = nullptr;
  if (kind != kUntracked) deriving = kind == kDeriving;
}

Context::~Context() {
  reader = reader_;
  deriving = deriving_;
}

void Context::stop_tracking() { reader = nullptr; }

bool Context::is_deriving() { return deriving; }

}  // namespace morph::ui
