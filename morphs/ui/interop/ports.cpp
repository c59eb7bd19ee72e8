// Stores, state and events as C++ reaches them, and the queue from other threads to the main one.
//
// No other thread touches the collected heap, and none ever waits for the main one, which may be
// waiting for it. So each value that C++ reads has a copy here, behind the one lock.
#include <deque>
#include <mutex>

#include "host/host.h"
#include "interop.h"
#include "tree/document.h"

namespace morph::ui {

// Port is a store, or a slot of one instance. Its writes are numbered in the order of their calls,
// and a queued one is dropped if the main thread has made a later one. Each library has its own,
// and only those of the running one lead to cells.
struct Port {
  int index = 0;
  std::string key;  // without the mid
  morph::Value copy;
  bool has_copy = false;
  uint64_t queued = 0, done = 0;

  // Its place in the queue, while nothing but other writes has been queued since.
  size_t place = 0;
  uint64_t run = 0;

  bool is_pending() const { return queued > done; }
};

namespace {

// Job is a write, or else any work.
struct Job {
  Port* port;
  morph::Value value;
  uint64_t number;
  std::function<void()> work;
};

struct Shared {
  std::mutex lock;
  std::deque<Port> ports;
  std::vector<Job> queue;
  uint64_t writes = 0, run = 1;

  Port& port(detail::Library& library, const std::string& key, const std::string& mid) {
    Port*& found = library.ports[key + '#' + mid];
    if (!found) {
      found = &ports.emplace_back();
      found->index = static_cast<int>(ports.size()) - 1;
      found->key = key;
    }
    return *found;
  }

  void push(Job job) {
    queue.push_back(std::move(job));
    if (queue.size() == 1) wake_host();
  }
};

// The app's static objects may use it before those of this file exist.
Shared& shared() {
  static Shared* const all = new Shared();
  return *all;
}

thread_local bool is_main;
bool serving;

Port& port_named(const std::string& key, const std::string& mid) {
  const std::lock_guard hold(shared().lock);
  return shared().port(*running_library, key, mid);
}

Cell* cell_of(const Port& port) {
  Cell* cell = port.index < bridge.cells.size() ? bridge.cells[port.index] : nullptr;
  return cell && !(cell->owner && cell->owner->is_disposed()) ? cell : nullptr;
}

void refresh_copy(const Cell& cell) {
  std::unique_lock hold(shared().lock);
  Port& port = shared().ports[cell.port];
  if (!running_library->watched.count(port.key)) return;
  hold.unlock();
  morph::Value copy = Crossing::out(cell.peek());
  hold.lock();
  if (port.is_pending()) return;
  std::swap(port.copy, copy);
  port.has_copy = true;
}

std::string text(const Json& json) { return {json.text.begin(), json.text.end()}; }

Port* port_for(const Instance* instance, int slot) {
  if (!instance) return &port_named(text(document.plan->json["shared_vars"].at(slot)["key"]), "");
  const Json& component = *instance->component();
  if (instance != logic.root && instance->mid().null()) return nullptr;
  return &port_named(text(component["key"]) + "::" + text(component["state"].at(slot)["name"]),
                     text(instance->mid()));
}

class Follower final : public Observer {
  void declared(Cell& cell, Instance* instance, int slot) override {
    const Port* port = bridge.serial ? port_for(instance, slot) : nullptr;
    if (!port) return;
    if (Cell* other = cell_of(*port); other && instance && !other->owner->is_doomed()) {
      throw_error((Buffer() << "two mounted instances of " << (*instance->component())["name"].text
                            << " have the mid " << instance->mid().text)
                      .str());
    }
    while (bridge.cells.size() <= port->index) bridge.cells.push(nullptr);
    bridge.cells[cell.port = port->index] = &cell;
    refresh_copy(cell);
  }

  void written(Cell& cell) override {
    if (cell.port < 0 || bridge.cells[cell.port] != &cell) return;
    if (!serving) {  // otherwise it belongs to a job, which comes before all that is still queued
      const std::lock_guard hold(shared().lock);
      shared().ports[cell.port].done = ++shared().writes;
    }
    refresh_copy(cell);
  }
};

void perform(const Job& job) {
  if (!job.port) return logic.stopped ? void() : job.work();
  {
    const std::lock_guard hold(shared().lock);
    if (job.number < job.port->done) return;
    job.port->done = job.number;
  }
  if (Cell* cell = cell_of(*job.port)) {
    into_logic([&] { morph_ui_signal_write(cell, Crossing::in(job.value)); });
  }
}

// After an error the rest of the jobs still get their turn, so that no port stays pending.
void serve() {
  static auto* const taken = new std::deque<Job>();
  {
    const std::lock_guard hold(shared().lock);
    for (Job& job : shared().queue) taken->push_back(std::move(job));
    shared().queue.clear();
    shared().run++;
  }
  serving = true;
  try {
    while (!taken->empty()) {
      const Job job = std::move(taken->front());
      taken->pop_front();
      perform(job);
    }
  } catch (...) {
    serving = false;
    throw_into_logic("");
  }
  serving = false;
}

}  // namespace

void open_ports() {
  if (std::exchange(is_main, true)) return;
  observers.push(make<Follower>());
  add_guest(serve);
}

void refresh_ports() {
  for (const Cell* cell : bridge.cells) {
    if (cell) refresh_copy(*cell);
  }
}

bool must_post() { return !is_main || !bridge.serial; }

void post(std::function<void()> job) {
  const std::lock_guard hold(shared().lock);
  shared().run++;
  shared().push({nullptr, {}, 0, std::move(job)});
}

}  // namespace morph::ui

namespace morph::detail {

using ui::shared;

bool watch(const char* key, Library& from) {
  const std::lock_guard hold(shared().lock);
  from.watched.insert(key);
  return true;
}

bool read(const char* key, const char* mid, Value& value, Library& from) {
  std::unique_lock hold(shared().lock);
  const ui::Port& port = shared().port(from, key, mid);
  ui::Cell* cell = ui::is_main && (ui::serving || !port.is_pending()) ? ui::cell_of(port) : nullptr;
  if (!cell) return value = port.copy, port.has_copy;
  hold.unlock();
  value = ui::into_logic([&] { return Crossing::out(cell->read()); });
  return true;
}

void write(const char* key, const char* mid, Value value, Library& from) {
  std::unique_lock hold(shared().lock);
  ui::Port& port = shared().port(from, key, mid);
  if (ui::Cell* cell = ui::is_main ? ui::cell_of(port) : nullptr) {
    hold.unlock();
    return ui::into_logic([&] { morph_ui_signal_write(cell, Crossing::in(value)); });
  }
  if (!ui::must_post() && *mid) return;  // that instance is not mounted
  port.copy = value;
  port.has_copy = true;
  ui::Job job = {&port, std::move(value), port.queued = ++shared().writes, nullptr};
  // No code runs between two queued writes, so only the last of a port's can be seen. That keeps
  // the queue short however fast a thread reports its progress.
  if (port.run == shared().run) {
    shared().queue[port.place] = std::move(job);
    return;
  }
  port.run = shared().run;
  port.place = shared().queue.size();
  shared().push(std::move(job));
}

void emit(const char* key, Value payload, Library& from) {
  if (ui::must_post()) {
    return ui::post([key, payload, &from] {
      if (&from == ui::running_library) emit(key, payload, from);
    });
  }
  const ui::Json& events = ui::document.plan->json["events"];
  for (int i = 0; i < events.items.size(); i++) {
    if (!events.at(i)["channel"].is(key)) continue;
    ui::into_logic([&] { ui::morph_ui_channel_emit(i, Crossing::in(payload)); });
  }
}

}  // namespace morph::detail
