// Reading the clocks.
#pragma once

#include <cstdint>
#include <ctime>

namespace morph::internal {

constexpr int64_t kMillisecond = 1'000'000;
constexpr int64_t kSecond = 1000 * kMillisecond;

inline int64_t nanoseconds(clockid_t clock = CLOCK_MONOTONIC) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * kSecond + now.tv_nsec;
}

// deadline_after returns the monotonic time that many milliseconds from now, or the end of time.
inline int64_t deadline_after(int64_t milliseconds) {
  const int64_t now = nanoseconds();
  if (milliseconds >= (INT64_MAX - now) / kMillisecond) return INT64_MAX;
  return now + milliseconds * kMillisecond;
}

inline timespec to_timespec(int64_t time) { return {time / kSecond, time % kSecond}; }

}  // namespace morph::internal
