// Asking for a tensor's shape, and copies in another shape or type.
#include <type_traits>

#include "held.h"
#include "share.h"

namespace morph::tensor {
namespace {

Tensor* copy_as(const Held& x, const Shape& shape) {
  Tensor* result = describe(x->element, shape);
  with_type(x->element, [&](auto zero) {
    using T = decltype(zero);
    copy_elements(to_fill<T>(result), x.read<T>(), x->size);
  });
  return result;
}

// resolve works out a size of -1, and reports whether the shape then has `count` elements.
bool resolve(Shape& shape, int64_t count) {
  int64_t* open = nullptr;
  int64_t known = 1;
  for (int64_t* size = shape.sizes; size < shape.sizes + shape.rank; size++) {
    if (*size == -1 && !open) {
      open = size;
    } else if (*size < 0) {
      return false;
    } else if (__builtin_mul_overflow(known, *size, &known)) {
      known = INT64_MAX;  // too many, unless a zero follows
    }
  }
  if (!open) return known == count;
  if (known == 0) return false;
  *open = count / known;
  return count % known == 0;
}

// Both the rows and the columns of a tile stay in the cache.
constexpr int64_t kTile = 16;

template <class T>
void transpose(const T* from, T* to, int64_t matrices, int64_t rows, int64_t columns) {
  const int64_t bands = (columns + kTile - 1) / kTile;
  share(matrices * bands, 4 * rows * std::min(columns, kTile), [=](int64_t lo, int64_t hi) {
    for (int64_t band = lo; band < hi; band++) {
      const int64_t start = band / bands * rows * columns, left = band % bands * kTile;
      for (int64_t top = 0; top < rows; top += kTile) {
        for (int64_t j = left; j < std::min(left + kTile, columns); j++) {
          for (int64_t i = top; i < std::min(top + kTile, rows); i++) {
            to[start + j * rows + i] = from[start + i * columns + j];
          }
        }
      }
    }
  });
}

template <class To, class From>
void convert(const From* from, To* to, int64_t count) {
  if constexpr (std::is_integral_v<To> && !std::is_integral_v<From>) {
    const auto fits = [](From x) { return x >= -0x1p63 && x < 0x1p63; };
    if (!std::all_of(from, from + count, fits)) raise({"CastError", "invalid cast"});
  }
  share(count, 2, [=](int64_t lo, int64_t hi) {
    for (int64_t i = lo; i < hi; i++) to[i] = static_cast<To>(from[i]);
  });
}

}  // namespace

extern "C" {

int64_t morph_tensor_rank(Tensor* tensor) { return Held(tensor)->shape.rank; }

int64_t morph_tensor_size(Tensor* tensor) { return Held(tensor)->size; }

int64_t morph_tensor_shape(Tensor* tensor, int64_t axis) {
  const Held x(tensor);
  return x->shape.sizes[valid_axis(x->shape, axis)];
}

Tensor* morph_tensor_copy(Tensor* tensor) {
  const Held x(tensor);
  return copy_as(x, x->shape);
}

Tensor* morph_tensor_reshape(Tensor* tensor, const int64_t* sizes, int64_t rank) {
  const Held x(tensor);
  if (rank > kMaxRank) raise(Problem::invalid_shape(sizes, rank));
  Shape shape;
  for (int axis = 0; axis < rank; axis++) shape.append(sizes[axis]);
  if (!resolve(shape, x->size)) raise(Problem::reshape(x->shape, sizes, rank));
  return copy_as(x, shape);
}

Tensor* morph_tensor_transpose(Tensor* tensor) {
  const Held x(tensor);
  if (x->shape.rank < 2) raise(Problem::rank(x->shape.rank));
  const int64_t rows = x->shape.from_end(1), columns = x->shape.from_end(0);
  Shape shape = batch_of(x->shape);
  shape.append(columns);
  shape.append(rows);
  if (x->size == 0 || rows == 1 || columns == 1) return copy_as(x, shape);
  Tensor* result = describe(x->element, shape);
  with_type(x->element, [&](auto zero) {
    using T = decltype(zero);
    transpose(x.read<T>(), to_fill<T>(result), x->size / (rows * columns), rows, columns);
  });
  return result;
}

Tensor* morph_tensor_cast(Element element, Tensor* tensor) {
  const Held x(tensor);
  Tensor* result = describe(element, x->shape);
  with_type(x->element, [&](auto from) {
    with_type(element, [&](auto to) {
      convert(x.read<decltype(from)>(), to_fill<decltype(to)>(result), x->size);
    });
  });
  return result;
}
}

}  // namespace morph::tensor
