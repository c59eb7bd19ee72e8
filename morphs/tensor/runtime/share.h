// Sharing work among the processors.
#pragma once

#include <algorithm>

#include "morph/threads.h"

namespace morph::tensor {

// Costs count simple operations on one element each.
constexpr int64_t kLeastSharedCost = 1 << 19;  // below this, waking a thread takes longer
constexpr int64_t kPieceCost = 1 << 15;

// share calls body(from, to) over `count` items of some cost each: in pieces, on all processors, if
// that pays. The body must not raise.
template <class Body>
void share(int64_t count, int64_t cost, Body body) {
  if (count == 0) return;
  if (cost == 0 || count < kLeastSharedCost / cost) return body(0, count);
  // A power of two, so that no two pieces write to one cache line.
  const int64_t piece = int64_t{1} << (63 - __builtin_clzll(kPieceCost / cost | 1));
  parallel_for(0, (count + piece - 1) / piece,
               [&](int64_t from, int64_t to) { body(from * piece, std::min(to * piece, count)); });
}

template <class T>
void copy_elements(T* to, const T* from, int64_t count) {
  share(count, 2, [=](int64_t lo, int64_t hi) { std::copy(from + lo, from + hi, to + lo); });
}

template <class T>
void fill_elements(T* to, T value, int64_t count) {
  share(count, 1, [=](int64_t lo, int64_t hi) { std::fill(to + lo, to + hi, value); });
}

}  // namespace morph::tensor
