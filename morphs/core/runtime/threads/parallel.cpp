// Parallel loops. The caller works through the range, and tasks help on idle processors.
// It never waits for a helper that has not begun, so loops can nest to any depth.
#include <sched.h>

#include <atomic>

#include "morph/internal/pool.h"
#include "morph/threads.h"

namespace morph {
namespace {

// Helpers of all loops together leave one processor for a caller.
std::atomic<int> helpers{0};

bool reserve_helper() {
  int count = helpers;
  while (count < processor_count() - 1) {
    if (helpers.compare_exchange_weak(count, count + 1)) return true;
  }
  return false;
}

// Loop hands out chunks in rising order, so all below a failed one have been handed out already.
// Offsets are unsigned, since a range can hold more than INT64_MAX indices.
class Loop {
 public:
  Loop(int64_t lo, int64_t hi, Chunk chunk, void* arg)
      : lo_(lo), count_(static_cast<uint64_t>(hi) - lo_), chunk_(chunk), arg_(arg) {}

  // Each thread recruits the next, whenever a processor has become idle.
  void work() {
    internal::Task* helper = nullptr;
    uint64_t from = next_;
    while (from < count_) {
      const uint64_t to = from + chunk_size(from);
      if (!next_.compare_exchange_weak(from, to)) continue;
      if (!helper && to < count_ && reserve_helper()) helper = internal::start_task(help, this);
      if (chunk_(arg_, index(from), index(to))) next_ = count_;
      from = next_;
    }
    if (helper) internal::join_task(helper);
  }

 private:
  static void help(void* loop) {
    static_cast<Loop*>(loop)->work();
    helpers--;
  }

  int64_t index(uint64_t offset) const { return static_cast<int64_t>(lo_ + offset); }

  // Chunks are smallest at the two ends, where the costly iterations of an uneven loop tend to be,
  // and nowhere a large part of one thread's share.
  uint64_t chunk_size(uint64_t from) const {
    const uint64_t to_nearer_end = from < count_ - from ? from : count_ - from - 1;
    const uint64_t tapered = to_nearer_end / 2, largest = count_ / 32;
    return (tapered < largest ? tapered : largest) / processor_count() + 1;
  }

  const uint64_t lo_, count_;
  const Chunk chunk_;
  void* const arg_;
  std::atomic<uint64_t> next_{0};
};

}  // namespace

int processor_count() {
  static const int count = [] {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  }();
  return count;
}

void parallel_for(int64_t lo, int64_t hi, Chunk chunk, void* arg) {
  if (lo < hi) Loop(lo, hi, chunk, arg).work();
}

}  // namespace morph

extern "C" void morph_parallel_for(int64_t lo, int64_t hi, morph::Chunk chunk, void* arg) {
  morph::parallel_for(lo, hi, chunk, arg);
}
