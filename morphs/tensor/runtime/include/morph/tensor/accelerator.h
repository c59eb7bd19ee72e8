// The hook through which another family runs tensor work on a device. Nothing here refers to that
// family, so a program that does not use it does not link it.
#pragma once

#include "morph/tensor/tensor.h"

namespace morph::tensor {

constexpr int kMaxInputs = 16;

// Input is an operand of element-wise work: a tensor, or else one element.
struct Input {
  Tensor* tensor;
  const void* scalar;
};

// Layout says how inputs broadcast to a result, with as few axes as can say it: those of size 1 are
// left out, and neighbours that all inputs treat alike are merged. There is at least one.
struct Layout {
  Layout(const Shape& result, const Input* inputs, int input_count);

  bool spans(int input, int axis) const { return spanning[axis] >> input & 1; }
  bool is_dense(int input) const;   // it spans every axis
  bool is_single(int input) const;  // it spans none

  Shape shape;
  uint32_t spanning[kMaxRank] = {};  // by axis, the set of inputs that are not repeated along it
};

// ElementwiseWork is one element-wise pass over floats.
struct ElementwiseWork {
  const char* opencl;  // statements that return an element of the result, given x0, x1 and so on
  const Input* inputs;
  int input_count;
  Tensor* result;  // it is not empty, and may be an input too
};

// The functions of an Accelerator may raise. The first two get the work that has the hint "gpu",
// and return false to leave it to the CPU.
struct Accelerator {
  bool (*elementwise)(const ElementwiseWork* work);
  bool (*matmul)(Tensor* left, Tensor* right, Tensor* result);  // floats, rank 2, none empty
  void (*read_back)(Tensor* tensor);                            // makes the host's copy current
  void (*discard)(Tensor* tensor);  // drops the device's copy, as the host's is about to change
};

// It is set before the program starts, or never.
inline const Accelerator* accelerator = nullptr;

}  // namespace morph::tensor
