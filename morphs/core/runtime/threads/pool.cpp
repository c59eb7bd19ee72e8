// The pool. Tasks may wait for each other in ways it cannot see, so a queued task never waits for a
// running one: while the queue is not empty, one worker is on its way to it. That worker calls for
// the next, so a burst of short tasks is served by a few threads and not by one each.
#include "morph/internal/pool.h"

#include <malloc.h>
#include <sched.h>

#include <atomic>
#include <cerrno>

#include "morph/internal/clock.h"
#include "morph/internal/gc.h"
#include "morph/internal/lock.h"
#include "morph/internal/thread.h"

namespace morph::internal {

struct Task {
  enum State { kQueued, kRunning, kDone };

  void (*code)(void*);
  void* arg;
  Task* previous = nullptr;
  Task* next = nullptr;
  std::atomic<State> state{kQueued};
  pthread_cond_t ended = PTHREAD_COND_INITIALIZER;
};

namespace {

constexpr size_t kWorkerStack = size_t{64} << 20;

// Waking a thread costs about this long, so a thread looks out for work before it sleeps.
constexpr int64_t kSpinTime = 50'000;

// Every collection has to stop every thread, so idle ones leave.
constexpr int64_t kIdleMilliseconds = 500;

Mutex mutex;  // guards what follows, and every change to a task
std::atomic<Task*> first{nullptr};
Task* last = nullptr;
int64_t unfinished = 0;
int workers = 0;
int seeking = 0;  // workers that will look at the queue without being woken
int sleeping = 0;
pthread_cond_t work_queued = PTHREAD_COND_INITIALIZER;
pthread_cond_t all_ended = PTHREAD_COND_INITIALIZER;

template <class Ready>
void spin_until(Ready ready) {
  const int64_t deadline = nanoseconds() + kSpinTime;
  while (!ready() && nanoseconds() < deadline) sched_yield();
}

void enqueue(Task* task) {
  task->previous = last;
  if (last) {
    last->next = task;
  } else {
    first = task;
  }
  last = task;
  unfinished++;
}

void dequeue(Task* task) {
  if (task->previous) {
    task->previous->next = task->next;
  } else {
    first = task->next;
  }
  (task->next ? task->next->previous : last) = task->previous;
  task->previous = task->next = nullptr;
}

void work();

bool spawn_worker(size_t stack_size) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, stack_size);
  pthread_attr_setguardsize(&attributes, kStackGuard);
  const auto start = [](void* size) -> void* {
    run_thread(reinterpret_cast<size_t>(size), work);
    return nullptr;
  };
  pthread_t thread;
  const int error =
      GC_pthread_create(&thread, &attributes, start, reinterpret_cast<void*>(stack_size));
  pthread_attr_destroy(&attributes);
  return error == 0;
}

bool spawn_worker() {
  open_heap();
  const size_t budget = stack_budget(kWorkerStack, 64);
  // Where address space is short, malloc must not reserve 64 MiB of it for each thread.
  if (budget < kWorkerStack) mallopt(M_ARENA_MAX, 1);
  for (size_t size = budget; size >= kSmallestStack; size /= 2) {
    if (spawn_worker(size)) return true;
  }
  return false;
}

// unlock_and_summon releases the mutex, having seen to it that a worker will come to the queue.
// If the system has no more threads to give, the queue waits for those that there are.
void unlock_and_summon() {
  const bool wanted = first && seeking == 0;
  const bool spawn = wanted && sleeping == 0;
  if (spawn) {
    workers++;
    seeking++;
  }
  mutex.unlock();
  if (!spawn) {
    if (wanted) pthread_cond_signal(&work_queued);
  } else if (!spawn_worker()) {
    const Locked locked(mutex);
    seeking--;
    if (--workers == 0) fail("cannot start a thread");
  }
}

// run takes a task from the queue and runs it. The mutex is held before and after.
void run(Task* task) {
  dequeue(task);
  task->state = Task::kRunning;
  unlock_and_summon();

  // The thread may be in the middle of handling an error of its own.
  const ErrorState outer = this_thread->error;
  this_thread->error = {};
  task->code(task->arg);
  this_thread->error = outer;

  mutex.lock();
  task->arg = nullptr;
  task->state = Task::kDone;
  pthread_cond_broadcast(&task->ended);
  if (--unfinished == 0) pthread_cond_broadcast(&all_ended);
}

// await_work reports whether a task was queued before the worker had been idle for too long.
bool await_work() {
  if (!first && seeking == 0) {
    seeking++;
    mutex.unlock();
    spin_until([] { return first != nullptr; });
    mutex.lock();
    seeking--;
  }
  while (!first) {
    const timespec deadline = to_timespec(deadline_after(kIdleMilliseconds));
    sleeping++;
    const int result =
        pthread_cond_clockwait(&work_queued, &mutex.handle, CLOCK_MONOTONIC, &deadline);
    sleeping--;
    if (result == ETIMEDOUT) break;
  }
  return first != nullptr;
}

void work() {
  const Locked locked(mutex);
  seeking--;
  while (await_work()) run(first);
  workers--;
}

}  // namespace

Task* start_task(void (*code)(void*), void* arg) {
  if (!threaded) threaded = true;  // written only while this is the one thread
  Task* task = new (allocate(sizeof(Task))) Task{code, arg};
  mutex.lock();
  enqueue(task);
  unlock_and_summon();
  return task;
}

void join_task(Task* task) {
  if (task->state == Task::kRunning) spin_until([task] { return task->state == Task::kDone; });
  if (task->state == Task::kDone) return;
  const Locked locked(mutex);
  if (task->state == Task::kQueued) run(task);
  while (task->state != Task::kDone) pthread_cond_wait(&task->ended, &mutex.handle);
}

}  // namespace morph::internal

using namespace morph::internal;

extern "C" Task* morph_task_start(void (*code)(void*), void* arg) { return start_task(code, arg); }

extern "C" void morph_task_join(Task* task) { join_task(task); }

extern "C" void morph_task_join_all() {
  const Locked locked(mutex);
  while (unfinished != 0) pthread_cond_wait(&all_ended, &mutex.handle);
}
