// The ways in which a program ends.
#include "morph/internal/stop.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "morph/runtime.h"

namespace morph {
namespace {

// The messages of the traps, in the order of nir.TrapKind.
constexpr const char* kTrapMessages[] = {"aborted", "division by zero", "stack overflow",
                                         "out of memory"};

constexpr int kMostExitHooks = 8;
void (*exit_hooks[kMostExitHooks])();
std::atomic<int> exit_hook_count{0};

void run_stop_hook() {
  if (const auto hook = internal::before_stop.load()) hook();
}

// The lock is never released, so other threads print nothing more and only one of them stops.
void close_output() {
  flockfile(stdout);
  flush_output();
}

}  // namespace

void flush_output() {
  if (std::fflush(stdout) != 0) internal::output_failed();
}

void fail(const char* message) {
  close_output();
  std::fprintf(stderr, "error: %s\n", message);
  internal::stop(1);
}

void out_of_memory() { fail("out of memory"); }

void at_exit(void (*hook)()) {
  const int place = exit_hook_count++;
  if (place >= kMostExitHooks) fail("too many exit hooks");
  exit_hooks[place] = hook;
}

void internal::stop(int status) {
  close_output();
  for (int i = kMostExitHooks - 1; i >= 0; i--) {
    if (const auto hook = std::exchange(exit_hooks[i], nullptr)) hook();
  }
  run_stop_hook();
  std::fflush(nullptr);
  _exit(status);  // `exit` would destroy static objects under the feet of other threads
}

void internal::output_failed() {
  const int error = errno;
  run_stop_hook();
  if (error == EPIPE) _exit(128 + SIGPIPE);  // the signal is ignored; be as quiet as it would be
  std::fprintf(stderr, "error: cannot write to standard output: %s\n", std::strerror(error));
  _exit(1);
}

void internal::prepare_to_crash() {
  run_stop_hook();
  // The thread that holds the lock may have been stopped by a collection that will never end.
  constexpr int kAttempts = 1000;
  for (int attempt = 0; attempt < kAttempts; attempt++) {
    if (ftrylockfile(stdout) == 0) {
      std::fflush(stdout);
      return;
    }
    usleep(1000);
  }
}

}  // namespace morph

extern "C" [[noreturn]] void morph_exit(int32_t status) { morph::internal::stop(status & 0xff); }

extern "C" [[noreturn]] void morph_trap(int32_t kind, const char* file, int32_t line) {
  using namespace morph;
  const bool known = static_cast<size_t>(kind) < sizeof kTrapMessages / sizeof *kTrapMessages;
  const char* message = kTrapMessages[known ? kind : 0];
  close_output();
  if (file) std::fprintf(stderr, "%s:%d: ", file, line);
  fail(message);
}
