// Sharing work among the processors.
#pragma once

#include <algorithm>
#include <cstdint>

namespace morph::tensor {

using Piece = void (*)(const void* body, int64_t from, int64_t to);
void share(int64_t count, int64_t cost, Piece piece, const void* body);

// share calls body(from, to) over `count` items: in pieces, on all processors, if that pays. `cost`
// is how many simple operations an item takes. The body must not raise.
template <class Body>
void share(int64_t count, int64_t cost, const Body& body) {
  const Piece piece = [](const void* shared, int64_t from, int64_t to) {
    const Body own = *static_cast<const Body*>(shared);  // so that no store can change its captures
    own(from, to);
  };
  share(count, cost, piece, &body);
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
