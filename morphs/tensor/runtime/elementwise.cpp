// The element-wise operations, one at a time.
#include "broadcast.h"
#include "held.h"
#include "steps.h"

namespace morph::tensor {
namespace {

template <class Step, class T>
void loop(void* out, const void* const* inputs, int64_t count) {
  T* __restrict to = static_cast<T*>(out);
  const T* first = static_cast<const T*>(inputs[0]);
  if constexpr (Step::kArity == 1) {
    for (int64_t i = 0; i < count; i++) to[i] = Step::of(first[i]);
  } else {
    const T* second = static_cast<const T*>(inputs[1]);
    for (int64_t i = 0; i < count; i++) to[i] = Step::of(first[i], second[i]);
  }
}

template <class Step>
Kernel kernel_of(Element element) {
  const auto pick = [](auto zero) -> Kernel::Loop { return loop<Step, decltype(zero)>; };
  if constexpr (Step::kTakesIntegers) {
    return {with_type(element, pick), Step::kArity, Step::kCost, Step::kOpenCL};
  } else {
    return {with_floating(element, pick), Step::kArity, Step::kCost, Step::kOpenCL};
  }
}

template <class Step>
Tensor* apply(Tensor* operand, bool hinted) {
  const Held x(operand);
  const Input input{operand, nullptr};
  Tensor* result = describe(x->element, x->shape);
  run(kernel_of<Step>(x->element), &input, result, hinted);
  return result;
}

template <class Step>
Tensor* apply(Tensor* left, Tensor* right, bool hinted) {
  const Held a(left), b(right);
  const Input inputs[] = {{left, nullptr}, {right, nullptr}};
  Tensor* result = describe(a->element, broadcast_shape(a->shape, b->shape));
  run(kernel_of<Step>(a->element), inputs, result, hinted);
  return result;
}

// Quotient is integer division. It can raise, so it is never part of a fused kernel.
struct Quotient {
  static constexpr int kArity = 2;
  static constexpr int64_t kCost = 20;
  static int64_t of(int64_t a, int64_t b) { return b == -1 ? steps::Neg::of(a) : a / b; }
};

Tensor* divide_integers(const Held& a, const Held& b) {
  Tensor* result = describe(Element::kInt, broadcast_shape(a->shape, b->shape));
  const int64_t* divisors = b.read<int64_t>();
  for (int64_t i = 0; result->size > 0 && i < b->size; i++) {
    if (divisors[i] == 0) raise({"DivideByZeroError", "division by zero"});
  }
  const Input inputs[] = {{a.get(), nullptr}, {b.get(), nullptr}};
  run({loop<Quotient, int64_t>, Quotient::kArity, Quotient::kCost, nullptr}, inputs, result, false);
  return result;
}

}  // namespace

// The last argument of each says whether the instruction has the hint "gpu".
extern "C" {

Tensor* morph_tensor_add(Tensor* a, Tensor* b, int8_t gpu) { return apply<steps::Add>(a, b, gpu); }
Tensor* morph_tensor_sub(Tensor* a, Tensor* b, int8_t gpu) { return apply<steps::Sub>(a, b, gpu); }
Tensor* morph_tensor_mul(Tensor* a, Tensor* b, int8_t gpu) { return apply<steps::Mul>(a, b, gpu); }

Tensor* morph_tensor_div(Tensor* left, Tensor* right, int8_t gpu) {
  const Held a(left), b(right);
  return a->element == Element::kInt ? divide_integers(a, b) : apply<steps::Div>(left, right, gpu);
}

Tensor* morph_tensor_maximum(Tensor* a, Tensor* b, int8_t gpu) {
  return apply<steps::Maximum>(a, b, gpu);
}

Tensor* morph_tensor_minimum(Tensor* a, Tensor* b, int8_t gpu) {
  return apply<steps::Minimum>(a, b, gpu);
}

Tensor* morph_tensor_neg(Tensor* x, int8_t gpu) { return apply<steps::Neg>(x, gpu); }
Tensor* morph_tensor_abs(Tensor* x, int8_t gpu) { return apply<steps::Abs>(x, gpu); }
Tensor* morph_tensor_sqrt(Tensor* x, int8_t gpu) { return apply<steps::Sqrt>(x, gpu); }
Tensor* morph_tensor_exp(Tensor* x, int8_t gpu) { return apply<steps::Exp>(x, gpu); }
Tensor* morph_tensor_log(Tensor* x, int8_t gpu) { return apply<steps::Log>(x, gpu); }
Tensor* morph_tensor_relu(Tensor* x, int8_t gpu) { return apply<steps::Relu>(x, gpu); }
Tensor* morph_tensor_gelu(Tensor* x, int8_t gpu) { return apply<steps::Gelu>(x, gpu); }
Tensor* morph_tensor_sigmoid(Tensor* x, int8_t gpu) { return apply<steps::Sigmoid>(x, gpu); }
Tensor* morph_tensor_tanh(Tensor* x, int8_t gpu) { return apply<steps::Tanh>(x, gpu); }
}

}  // namespace morph::tensor
