// The start of every program. It moves to a large stack but stays on the first thread, so that a
// program without tasks pays for no locks and the collector starts no threads.
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "morph/internal/stop.h"
#include "morph/internal/thread.h"

extern "C" {
int32_t morph_main();

// AddressSanitizer must be told of a change of stack. Without it these are null.
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* low, size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** low,
                                                   size_t* size);

// The collector cannot see the sanitizer's fake stacks, nor the sanitizer the collected heap.
const char* __asan_default_options() { return "detect_stack_use_after_return=0:detect_leaks=0"; }
}

namespace morph::internal {
namespace {

constexpr size_t kMainStack = size_t{256} << 20;
constexpr size_t kOutputBuffer = size_t{64} << 10;

stack_t main_stack;

stack_t map_stack() {
  for (size_t size = stack_budget(kMainStack, 8); size >= kSmallestStack; size /= 2) {
    void* guard = mmap(nullptr, kStackGuard + size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (guard == MAP_FAILED) continue;
    if (mprotect(guard, kStackGuard, PROT_NONE) != 0) break;
    stack_t stack{};
    stack.ss_sp = static_cast<char*>(guard) + kStackGuard;
    stack.ss_size = size;
    return stack;
  }
  out_of_memory();
}

void run_program() {
  try {
    stop(morph_main() & 0xff);
  } catch (...) {
    const ErrorState& error = this_thread->error;
    const bool raised = error.raised_class.data != nullptr;
    flush_output();
    std::fprintf(stderr, "error: uncaught error%s%.*s\n", raised ? ": " : "",
                 raised ? static_cast<int>(error.message.size) : 0,
                 raised ? error.message.data : "");
    stop(1);
  }
}

void enter_main_stack() {
  if (__sanitizer_finish_switch_fiber) __sanitizer_finish_switch_fiber(nullptr, nullptr, nullptr);
  configure_collector(static_cast<char*>(main_stack.ss_sp) + main_stack.ss_size);
  watch_for_stack_overflow();
  run_thread(main_stack.ss_size, run_program);
}

}  // namespace
}  // namespace morph::internal

using namespace morph::internal;

extern "C" int64_t morph_arg_count() { return argument_count > 0 ? argument_count - 1 : 0; }

extern "C" const char* morph_arg(int64_t index) { return arguments[index + 1]; }

// It is weak so that a C program, which has its own, can link a library that was made with morphc.
[[gnu::weak]] int main(int argc, char** argv) {
  argument_count = argc;
  arguments = argv;
  if (!isatty(STDOUT_FILENO)) {
    // Not static data, which every collection would scan.
    std::setvbuf(stdout, static_cast<char*>(std::malloc(kOutputBuffer)), _IOFBF, kOutputBuffer);
  }

  main_stack = map_stack();
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = main_stack;
  context.uc_link = nullptr;
  makecontext(&context, enter_main_stack, 0);
  if (__sanitizer_start_switch_fiber) {
    __sanitizer_start_switch_fiber(nullptr, main_stack.ss_sp, main_stack.ss_size);
  }
  setcontext(&context);
  morph::fail("cannot switch stacks");
}
