// A tensor as the runtime holds it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace morph::tensor {

constexpr int kMaxRank = 8;

// Element is the type of a tensor's elements. The compiler knows them by these numbers.
enum class Element : int32_t { kFloat, kDouble, kInt };

inline size_t size_of(Element element) { return element == Element::kFloat ? 4 : 8; }

struct Shape {
  int rank = 0;
  int64_t sizes[kMaxRank] = {};

  // product multiplies the sizes of the axes from `first` up to `end`. It can wrap only if some
  // axis is empty, and is zero if that one is among them.
  int64_t product(int first, int end) const {
    uint64_t count = 1;
    for (int axis = first; axis < end; axis++) count *= sizes[axis];
    return static_cast<int64_t>(count);
  }
  int64_t count() const { return product(0, rank); }

  // from_end returns the size of the nth axis from the last, or the 1 that broadcasting pads with.
  int64_t from_end(int n) const { return n < rank ? sizes[rank - 1 - n] : 1; }

  void append(int64_t size) { sizes[rank++] = size; }
};

// Tensor lives in collected memory. At least one of its two copies is current.
struct Tensor {
  Element element;
  Shape shape;
  int64_t size;
  void* data = nullptr;   // null until the host needs it
  void* owner = nullptr;  // the handle that keeps a large `data` allocated
  std::atomic<bool> host_current{false};
  std::atomic<void*> device_copy{nullptr};  // a handle of the accelerator's

  size_t bytes() const { return size * size_of(element); }
};

// describe returns a tensor that has no elements anywhere yet. The shape must be valid.
Tensor* describe(Element element, const Shape& shape);

// reserve_host gives a tensor room on the host, unless it has some. What is there is arbitrary.
void reserve_host(Tensor* tensor);

}  // namespace morph::tensor
