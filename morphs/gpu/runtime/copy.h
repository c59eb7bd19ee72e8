// The copies of tensors that devices hold. All here is called with the lock held.
#pragma once

#include "device.h"
#include "morph/tensor/tensor.h"

namespace morph::gpu {

using tensor::Tensor;

// to_read returns a buffer with the tensor's elements, which it uploads if the device lacks them.
cl_mem to_read(Device& device, Tensor* tensor);

// to_overwrite returns the buffer for a result, which is from now on its only current copy.
cl_mem to_overwrite(Device& device, Tensor* tensor);

// read_back makes the host's copy current, and discard drops the device's.
void read_back(Tensor* tensor);
void discard(Tensor* tensor);

// drop_mirrors frees the device's copy of each tensor whose host copy is current.
void drop_mirrors();

}  // namespace morph::gpu
