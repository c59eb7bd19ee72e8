// Making tensors, and copying them to and from arrays.
#include <cstring>
#include <type_traits>

#include "held.h"
#include "morph/runtime.h"
#include "share.h"

namespace morph::tensor {
namespace {

// generate returns a tensor whose element i is value(zero, i), where `zero` gives the type.
template <class Value>
Tensor* generate(Element element, const Shape& shape, int64_t cost, Value value) {
  Tensor* result = describe(element, shape);
  with_type(element, [&](auto zero) {
    auto* out = to_fill<decltype(zero)>(result);
    share(result->size, cost, [=](int64_t from, int64_t to) {
      for (int64_t i = from; i < to; i++) out[i] = value(zero, i);
    });
  });
  return result;
}

Tensor* filled(Element element, const Shape& shape, int value) {
  return generate(element, shape, 1, [=](auto, int64_t) { return value; });
}

template <class T>
Tensor* scalar(Element element, T value) {
  Tensor* result = describe(element, {});
  *to_fill<T>(result) = value;
  return result;
}

// SplitMix64. Its state only counts, so a whole tensor takes its part of the sequence at once.
constexpr uint64_t kRandomStep = 0x9E3779B97F4A7C15;
std::atomic<uint64_t> random_state{0};

uint64_t mix(uint64_t z) {
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27) * 0x94D049BB133111EB;
  return z ^ z >> 31;
}

// Rows is an array seen as one of arrays, which it is at every depth but the last.
struct Rows : Array<const Rows*> {};

// measure checks that nested arrays have the sizes of those met first, and sets any not yet known.
void measure(const Rows* rows, int64_t* sizes, int depth) {
  if (!rows) raise(Problem::null());
  if (*sizes < 0) *sizes = rows->size;
  if (*sizes != rows->size) raise(Problem::tensor("rows differ in length"));
  for (int64_t i = 0; depth > 1 && i < rows->size; i++)
    measure(rows->data[i], sizes + 1, depth - 1);
}

char* flatten(const Rows* rows, int depth, size_t element_size, char* out) {
  if (depth == 1) {
    return std::copy_n(reinterpret_cast<const char*>(rows->data), rows->size * element_size, out);
  }
  for (int64_t i = 0; i < rows->size; i++)
    out = flatten(rows->data[i], depth - 1, element_size, out);
  return out;
}

}  // namespace

extern "C" {

Tensor* morph_tensor_zeros(Element element, const int64_t* sizes, int64_t rank) {
  return filled(element, valid_shape(sizes, rank), 0);
}

Tensor* morph_tensor_ones(Element element, const int64_t* sizes, int64_t rank) {
  return filled(element, valid_shape(sizes, rank), 1);
}

Tensor* morph_tensor_identity(Element element, int64_t n) {
  const int64_t sizes[] = {n, n};
  Tensor* result = filled(element, valid_shape(sizes, 2), 0);
  with_type(element, [&](auto zero) {
    for (int64_t i = 0; i < n; i++) static_cast<decltype(zero)*>(result->data)[i * n + i] = 1;
  });
  return result;
}

Tensor* morph_tensor_range(Element element, int64_t n) {
  return generate(element, valid_shape(&n, 1), 2,
                  [](auto zero, int64_t i) { return static_cast<decltype(zero)>(i); });
}

void morph_tensor_seed(int64_t seed) { random_state = seed; }

Tensor* morph_tensor_random(Element element, const int64_t* sizes, int64_t rank) {
  const Shape shape = valid_shape(sizes, rank);
  const uint64_t start = random_state.fetch_add(kRandomStep * shape.count());
  return generate(element, shape, 12, [=](auto zero, int64_t i) {
    const uint64_t z = mix(start + kRandomStep * (i + 1));
    if constexpr (std::is_same_v<decltype(zero), float>) {
      return static_cast<float>(z >> 40) * 0x1p-24f;
    } else {
      return static_cast<double>(z >> 11) * 0x1p-53;
    }
  });
}

Tensor* morph_tensor_of(Element element, const int64_t* words, int64_t count) {
  return generate(element, valid_shape(&count, 1), 1, [=](auto value, int64_t i) {
    std::memcpy(&value, words + i, sizeof value);
    return value;
  });
}

Tensor* morph_tensor_scalar_f32(float value) { return scalar(Element::kFloat, value); }
Tensor* morph_tensor_scalar_f64(double value) { return scalar(Element::kDouble, value); }
Tensor* morph_tensor_scalar_i64(int64_t value) { return scalar(Element::kInt, value); }

Tensor* morph_tensor_from(Element element, const Rows* rows, int32_t depth) {
  int64_t sizes[] = {-1, -1, -1};
  measure(rows, sizes, depth);
  std::replace(sizes, sizes + depth, -1, 0);  // the axes inside an empty one
  Tensor* result = describe(element, valid_shape(sizes, depth));
  flatten(rows, depth, size_of(element), to_fill<char>(result));
  return result;
}

void morph_tensor_to_array(Tensor* tensor, Array<char>* array) {
  const Held x(tensor);
  copy_elements(array->data, x.read<char>(), x->bytes());
}
}

}  // namespace morph::tensor
