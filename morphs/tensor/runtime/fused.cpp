// Fused kernels. The loop is generated code; this file reads the rest of its artifact.
#include "fused.h"

#include "morph/runtime.h"

namespace morph::tensor {
namespace {

// The fields of an artifact, and the kinds of input, as the compiler writes them.
enum Field { kElement, kInputs, kSteps, kCost, kLoop, kOpenCL };
enum InputKind { kTensor, kScalar, kProduct };

constexpr int kMaxSteps = 128;
constexpr Shape kRankZero;

// Shapes has room for the shape of each step, and costs nothing to make.
union Shapes {
  Shapes() {}
  Shape of[kMaxSteps];
};

}  // namespace

Fused::Fused(const Datum* artifact, const Word* operands, const Site* sites) : operands_(operands) {
  const Datum* fields = artifact->items;
  element_ = static_cast<Element>(fields[kElement].integer);
  kernel_ = {reinterpret_cast<Kernel::Loop>(fields[kLoop].code),
             static_cast<int>(fields[kInputs].count), fields[kCost].integer, fields[kOpenCL].text};
  bind(fields[kInputs]);
  check(fields[kSteps], sites);
}

void Fused::bind(const Datum& inputs) {
  const Word* next = operands_;
  for (int i = 0; i < inputs.count; i++, next++) {
    const int64_t kind = inputs.items[i].integer;
    inputs_[i] = {kind == kTensor ? next->tensor : nullptr, kind == kScalar ? next : nullptr};
    if (kind == kProduct) {
      has_product_ = true;
      next++;
    }
  }
}

const Shape& Fused::shape_of_input(int64_t input, Site site) const {
  if (input == 0 && has_product_) return product_shape_;
  if (inputs_[input].scalar) return kRankZero;
  if (!inputs_[input].tensor) raise(Problem::null(), site);
  return inputs_[input].tensor->shape;
}

// A step is a name and its operands, which number the inputs and then the steps.
// The one with no operands is the product.
void Fused::check(const Datum& steps, const Site* sites) {
  Shapes shapes;
  for (int n = 0; n < steps.count; n++) {
    const Datum& step = steps.items[n];
    const auto operand = [&](int i) -> const Shape& {
      const int64_t value = step.items[1 + i].integer, inputs = kernel_.input_count;
      return value < inputs ? shape_of_input(value, sites[n]) : shapes.of[value - inputs];
    };
    if (const int64_t arity = step.count - 1; arity == 0) {
      const Tensor *left = operands_[0].tensor, *right = operands_[1].tensor;
      if (!left || !right) raise(Problem::null(), sites[n]);
      product_shape_ = product_shape(left->shape, right->shape, sites[n]);
    } else {
      new (&shapes.of[n])
          Shape(arity == 1 ? operand(0) : broadcast_shape(operand(0), operand(1), sites[n]));
    }
  }
  result_shape_ = shapes.of[steps.count - 1];
}

Tensor* Fused::finish(Tensor* product, bool hinted) {
  Tensor* result = product;
  if (product) inputs_[0].tensor = product;
  if (product && product->size == result_shape_.count()) {
    product->shape = result_shape_;  // at most some axes of size 1 are new
  } else {
    result = describe(element_, result_shape_);
  }
  run(kernel_, inputs_, result, hinted);
  return result;
}

extern "C" Tensor* morph_tensor_fused(const Datum* artifact, const Word* operands,
                                      const Site* sites, int8_t gpu) {
  return Fused(artifact, operands, sites).finish(nullptr, gpu);
}

}  // namespace morph::tensor
