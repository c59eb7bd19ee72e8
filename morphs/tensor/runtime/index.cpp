// Reading and storing elements, entries and slices.
#include <cstring>

#include "broadcast.h"
#include "held.h"
#include "share.h"

namespace morph::tensor {
namespace {

int64_t offset_of(const Shape& shape, const int64_t* indices, int64_t count) {
  if (count != shape.rank) raise(Problem::rank(shape.rank));
  uint64_t offset = 0;  // it wraps only on the way to an empty axis, which raises
  for (int axis = 0; axis < count; axis++) {
    const int64_t index = indices[axis], size = shape.sizes[axis];
    if (index < 0 || index >= size) raise(Problem::index(index, size));
    offset = offset * size + index;
  }
  return static_cast<int64_t>(offset);
}

template <class T>
T get(Tensor* tensor, const int64_t* indices, int64_t count) {
  const Held x(tensor);
  const int64_t offset = offset_of(x->shape, indices, count);
  return x.read<T>()[offset];
}

template <class T>
void set(Tensor* tensor, const int64_t* indices, int64_t count, T value) {
  const Held x(tensor);
  const int64_t offset = offset_of(x->shape, indices, count);
  x.write<T>()[offset] = value;
}

// Part is some entries of axis 0, which are contiguous.
struct Part {
  int64_t offset;
  Shape shape;
};

Part entry(const Shape& whole, int64_t index) {
  if (whole.rank == 0) raise(Problem::rank(0));
  if (index < 0 || index >= whole.sizes[0]) raise(Problem::index(index, whole.sizes[0]));
  Shape shape;
  for (int axis = 1; axis < whole.rank; axis++) shape.append(whole.sizes[axis]);
  return {index * shape.count(), shape};
}

Part slice(Shape shape, int64_t low, int64_t high) {
  if (shape.rank == 0) raise(Problem::rank(0));
  if (low < 0 || low > high || high > shape.sizes[0]) {
    raise(Problem::slice(low, high, shape.sizes[0]));
  }
  shape.sizes[0] = high - low;
  return {low * shape.product(1, shape.rank), shape};
}

Tensor* load(const Held& x, const Part& part) {
  Tensor* result = describe(x->element, part.shape);
  with_type(x->element, [&](auto zero) {
    using T = decltype(zero);
    copy_elements(to_fill<T>(result), x.read<T>() + part.offset, result->size);
  });
  return result;
}

bool broadcasts_to(const Shape& from, const Shape& to) {
  for (int n = 0; n < from.rank; n++) {
    if (from.from_end(n) != 1 && from.from_end(n) != to.from_end(n)) return false;
  }
  return from.rank <= to.rank;
}

void store(const Held& x, const Part& part, const Held& source) {
  if (!broadcasts_to(source->shape, part.shape))
    raise(Problem::broadcast(part.shape, source->shape));
  with_type(x->element, [&](auto zero) {
    using T = decltype(zero);
    const Kernel::Loop copy = [](void* out, const void* const* inputs, int64_t count) {
      std::memcpy(out, inputs[0], count * sizeof(T));
    };
    const Input input{source.get(), nullptr};
    run_on_host({copy, 1, 1, nullptr}, &input, x->element, part.shape, x.write<T>() + part.offset);
  });
}

}  // namespace

extern "C" {

float morph_tensor_get_f32(Tensor* x, const int64_t* indices, int64_t count) {
  return get<float>(x, indices, count);
}

double morph_tensor_get_f64(Tensor* x, const int64_t* indices, int64_t count) {
  return get<double>(x, indices, count);
}

int64_t morph_tensor_get_i64(Tensor* x, const int64_t* indices, int64_t count) {
  return get<int64_t>(x, indices, count);
}

void morph_tensor_set_f32(Tensor* x, const int64_t* indices, int64_t count, float value) {
  set(x, indices, count, value);
}

void morph_tensor_set_f64(Tensor* x, const int64_t* indices, int64_t count, double value) {
  set(x, indices, count, value);
}

void morph_tensor_set_i64(Tensor* x, const int64_t* indices, int64_t count, int64_t value) {
  set(x, indices, count, value);
}

Tensor* morph_tensor_index(Tensor* tensor, int64_t index) {
  const Held x(tensor);
  return load(x, entry(x->shape, index));
}

Tensor* morph_tensor_slice(Tensor* tensor, int64_t low, int64_t high) {
  const Held x(tensor);
  return load(x, slice(x->shape, low, high));
}

void morph_tensor_index_set(Tensor* tensor, int64_t index, Tensor* value) {
  const Held x(tensor), source(value);
  store(x, entry(x->shape, index), source);
}

void morph_tensor_slice_set(Tensor* tensor, int64_t low, int64_t high, Tensor* value) {
  const Held x(tensor), source(value);
  store(x, slice(x->shape, low, high), source);
}
}

}  // namespace morph::tensor
