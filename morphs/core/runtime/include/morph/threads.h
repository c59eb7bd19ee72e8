// The thread pool of the `threads` family, which every language and domain shares.
#pragma once

#include <cstdint>

namespace morph {

// processor_count returns how many threads can run at once.
int processor_count();

// A Chunk runs the indices from lo up to hi, and returns nonzero if it failed. It must not throw.
using Chunk = int8_t (*)(void* arg, int64_t lo, int64_t hi);

// parallel_for covers lo up to hi with chunks, on this thread and on idle processors, and returns
// when they have ended. If one fails, all below it still run; those above may be skipped.
void parallel_for(int64_t lo, int64_t hi, Chunk chunk, void* arg);

// This form calls body(lo, hi) for each chunk.
template <class Body>
void parallel_for(int64_t lo, int64_t hi, Body body) {
  const Chunk chunk = [](void* arg, int64_t from, int64_t to) -> int8_t {
    (*static_cast<Body*>(arg))(from, to);
    return 0;
  };
  parallel_for(lo, hi, chunk, &body);
}

}  // namespace morph
