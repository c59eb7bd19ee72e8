// The `time` family.
#include <cerrno>

#include "morph/internal/clock.h"
#include "morph/runtime.h"

using namespace morph::internal;

namespace {
const int64_t program_start = nanoseconds();
}  // namespace

extern "C" int64_t morph_time_now() { return nanoseconds(CLOCK_REALTIME) / kMillisecond; }

extern "C" double morph_time_elapsed() {
  return static_cast<double>(nanoseconds() - program_start) / kSecond;
}

extern "C" void morph_time_sleep(int64_t milliseconds) {
  if (milliseconds <= 0) return;
  morph::flush_output();
  const timespec deadline = to_timespec(deadline_after(milliseconds));
  while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &deadline, nullptr) == EINTR) {
    // A collection on another thread interrupts this one with a signal.
  }
}
