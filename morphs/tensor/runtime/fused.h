// A use of a fused kernel.
#pragma once

#include "broadcast.h"
#include "errors.h"
#include "morph/artifact.h"

namespace morph::tensor {

// Word is one packed operand: a tensor, or a scalar in its first bytes.
union Word {
  Tensor* tensor;
  int64_t bits;
};

// Fused checks the steps of an artifact as they would be checked one by one, and then runs them.
class Fused {
 public:
  // If the kernel is the epilogue of a product, the two factors come first among the operands.
  // The operands are on the caller's stack, which keeps them alive.
  Fused(const Datum* artifact, const Word* operands, const Site* sites);

  const Shape& shape_of_product() const { return product_shape_; }

  // `product` is null, or a new tensor that the result may take the place of.
  Tensor* finish(Tensor* product, bool hinted);

 private:
  void bind(const Datum& inputs);
  void check(const Datum& steps, const Site* sites);
  const Shape& shape_of_input(int64_t input, Site site) const;

  const Word* operands_;
  Element element_;
  Kernel kernel_;
  Input inputs_[kMaxInputs];
  bool has_product_ = false;  // it is the first input
  Shape product_shape_, result_shape_;
};

}  // namespace morph::tensor
