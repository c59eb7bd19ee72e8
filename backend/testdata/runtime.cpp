// The least runtime that printed code needs, and the C functions that the tests import.
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

int64_t chosen_case;

[[noreturn]] void end(const char* why) {
  std::printf("%s\n", why);
  std::fflush(stdout);
  _exit(1);
}

void end_on(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

}  // namespace

extern "C" {

const char* __asan_default_options() {
  return "detect_leaks=0:handle_segv=0:detect_stack_use_after_return=0";
}

int32_t morph_main();
void* morph_alloc(int64_t size) { return std::calloc(size + 1, 1); }
void* morph_alloc_noscan(int64_t size) { return morph_alloc(size); }
void* morph_alloc_record(int64_t size) { return std::calloc(size, 1); }
void* morph_alloc_record_noscan(int64_t size) { return morph_alloc_record(size); }
void morph_throw() { throw 0; }

void morph_trap(int32_t kind, const char* file, int32_t line) {
  std::printf("%s:%d: trap %d", file ? file : "", line, kind);
  end("");
}

int64_t chosen() { return chosen_case; }
void show(uint64_t bits) { std::printf("%llx\n", static_cast<unsigned long long>(bits)); }
void expect(uint64_t got, uint64_t) { show(got); }
void throw_if(bool condition) {
  if (condition) morph_throw();
}

// Clang relies on its caller to have widened these.
int64_t sum_narrow(bool a, uint8_t b, uint16_t c, int32_t d) { return int64_t{a} + b + c + d; }
int64_t call_back(uint8_t (*f)(uint8_t, bool), int64_t n) { return f(n, n > 0); }

// Ends a program that is meant to run for ever.
void limit_time() {
  itimerval limit = {{0, 0}, {0, 50000}};
  setitimer(ITIMER_VIRTUAL, &limit, nullptr);
}

int64_t imported_number = 77;

}  // extern "C"

int main(int argc, char** argv) {
  static char signal_stack[1 << 18];
  stack_t stack = {};
  stack.ss_sp = signal_stack;
  stack.ss_size = sizeof signal_stack;
  sigaltstack(&stack, nullptr);
  end_on(SIGSEGV, [](int) { end("stack overflow"); });
  end_on(SIGVTALRM, [](int) { end("still running"); });
  chosen_case = argc > 1 ? std::atoll(argv[1]) : 0;
  try {
    return morph_main();
  } catch (int) {
    end("uncaught");
  }
}
