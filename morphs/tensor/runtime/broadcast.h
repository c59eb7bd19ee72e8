// Running a loop over contiguous elements on inputs that broadcast.
#pragma once

#include "morph/tensor/accelerator.h"

namespace morph::tensor {

// Kernel is element-wise work for one type of element.
struct Kernel {
  // The loop reads `count` elements of each tensor and one of each scalar. None overlaps `out`.
  using Loop = void (*)(void* out, const void* const* inputs, int64_t count);

  Loop loop;
  int input_count;
  int64_t cost;  // for one element
  const char* opencl;
};

// run_on_host fills `out`, which has that shape. An input may be the tensor that `out` belongs to,
// if it is not broadcast. The caller keeps the inputs alive.
void run_on_host(const Kernel& kernel, const Input* inputs, Element element, const Shape& shape,
                 void* out);

// run fills a result, on the accelerator if it is hinted at and takes the work.
void run(const Kernel& kernel, const Input* inputs, Tensor* result, bool hinted);

}  // namespace morph::tensor
