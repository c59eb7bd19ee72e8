// Setting up a thread, and telling a stack overflow from other memory faults.
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "morph/internal/gc.h"
#include "morph/internal/stop.h"
#include "morph/internal/thread.h"

namespace morph::internal {
namespace {

constexpr size_t kSignalStack = size_t{64} << 10;

struct sigaction previous_action;

Thread first_thread;  // it runs before there is a heap

void on_fault(int signal, siginfo_t* info, void*) {
  prepare_to_crash();
  const bool from_kernel = info->si_code > 0;
  const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  const Thread* thread = this_thread;
  if (from_kernel && thread && address >= thread->stack_low && address < thread->stack_high) {
    constexpr char message[] = "error: stack overflow\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(1);
  }
  // The instruction faults again on return, and then gets a core dump or a sanitizer's report.
  sigaction(signal, &previous_action, nullptr);
  if (!from_kernel) ::raise(signal);
}

}  // namespace

size_t stack_budget(size_t wanted, size_t share) {
  rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) != 0) return wanted;
  while (wanted > limit.rlim_cur / share && wanted > kSmallestStack) wanted /= 2;
  return wanted;
}

void watch_for_stack_overflow() {
  struct sigaction action = {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, &previous_action);
}

void run_thread(size_t stack_size, void (*body)()) {
  // The handler's stack is part of the thread's own: a collection that interrupts the handler
  // scans from there to the top of the thread's stack, and must meet no gap.
  alignas(16) char signal_stack[kSignalStack];
  stack_t ours{}, previous{};
  ours.ss_sp = signal_stack;
  ours.ss_size = sizeof signal_stack;
  sigaltstack(&ours, &previous);

  auto* thread =
      threaded ? static_cast<Thread*>(GC_malloc_uncollectable(sizeof(Thread))) : &first_thread;
  if (!thread) out_of_memory();
  thread->stack_high = reinterpret_cast<uintptr_t>(signal_stack);
  thread->stack_low = thread->stack_high - stack_size - kStackGuard;
  this_thread = thread;

  body();

  this_thread = nullptr;
  if (thread != &first_thread) GC_free(thread);
  sigaltstack(&previous, nullptr);
}

}  // namespace morph::internal
