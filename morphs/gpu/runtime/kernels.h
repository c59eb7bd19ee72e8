// The work that a device does. All here is called with the lock held.
#pragma once

#include "copy.h"
#include "morph/tensor/accelerator.h"

namespace morph::gpu {

void run_elementwise(Device& device, const tensor::ElementwiseWork& work);
void run_matmul(Device& device, Tensor* left, Tensor* right, Tensor* result);

inline size_t pieces(size_t count, size_t piece) { return (count + piece - 1) / piece; }

}  // namespace morph::gpu
