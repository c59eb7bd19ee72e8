// Matrix products. This is the only file that needs BLAS.
#include <cblas.h>
#include <sys/mman.h>

#include <climits>
#include <type_traits>

#include "fused.h"
#include "held.h"
#include "morph/runtime.h"
#include "share.h"
#include "steps.h"

namespace morph::tensor {
namespace {

// Sizes describes [m, k] times [k, n]. None is zero.
struct Sizes {
  int64_t m, k, n;
};

// multiply_rows is for what BLAS does not take: integers, and sizes beyond its `int`.
template <class T>
void multiply_rows(const T* a, const T* b, T* out, Sizes sizes) {
  const int64_t k = sizes.k, n = sizes.n;
  share(sizes.m, k * n, [=](int64_t from, int64_t to) {
    for (int64_t i = from; i < to; i++) {
      T* __restrict row = out + i * n;
      std::fill_n(row, n, T{});
      for (int64_t p = 0; p < k; p++) {
        const T factor = a[i * k + p];
        for (int64_t j = 0; j < n; j++) {
          row[j] = steps::Add::of(row[j], steps::Mul::of(factor, b[p * n + j]));
        }
      }
    }
  });
}

// OpenBLAS maps this much for its first product. If a limit on address space refuses that, it
// tries again for ever.
bool blas_has_room() {
  constexpr size_t kWorkspace = size_t{129} << 20;
  void* room = mmap(nullptr, kWorkspace, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return room != MAP_FAILED && munmap(room, kWorkspace) == 0;
}

void require_blas() {
  static const bool has_room = blas_has_room();
  if (!has_room) fail("out of memory for the workspace of a matrix product");
}

template <class T>
void multiply_matrices(const T* a, const T* b, T* out, Sizes sizes) {
  if (std::is_integral_v<T> || std::max({sizes.m, sizes.k, sizes.n}) > INT_MAX) {
    return multiply_rows(a, b, out, sizes);
  }
  require_blas();
  const int m = sizes.m, k = sizes.k, n = sizes.n;
  if constexpr (std::is_same_v<T, float>) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, out, n);
  } else if constexpr (std::is_same_v<T, double>) {
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, out, n);
  }
}

// source_of returns which matrix of a batch is broadcast to entry `index` of the whole.
int64_t source_of(int64_t index, const Shape& whole, const Shape& batch) {
  int64_t source = 0, stride = 1;
  for (int n = 0; n < batch.rank; n++) {
    if (batch.from_end(n) != 1) source += index % whole.from_end(n) * stride;
    stride *= batch.from_end(n);
    index /= whole.from_end(n);
  }
  return source;
}

template <class T>
void multiply_on_host(const Held& a, const Held& b, Tensor* result) {
  T* out = to_fill<T>(result);
  if (a->size == 0 || b->size == 0) return fill_elements(out, T{}, result->size);
  const int64_t m = a->shape.from_end(1), k = a->shape.from_end(0);
  const int64_t n = b->shape.rank > 1 ? b->shape.from_end(0) : 1;
  const T *left = a.read<T>(), *right = b.read<T>();
  // With one matrix on the right, the whole batch on the left is one tall matrix.
  if (b->size == k * n) return multiply_matrices(left, right, out, {a->size / k, k, n});
  const Shape left_batch = batch_of(a->shape), right_batch = batch_of(b->shape);
  const Shape whole = broadcast_shape(left_batch, right_batch);
  for (int64_t i = 0; i < whole.count(); i++) {
    multiply_matrices(left + source_of(i, whole, left_batch) * m * k,
                      right + source_of(i, whole, right_batch) * k * n, out + i * m * n, {m, k, n});
  }
}

bool suits_device(const Held& factor) {
  return factor->element == Element::kFloat && factor->shape.rank == 2 && factor->size > 0;
}

Tensor* multiply(const Held& a, const Held& b, const Shape& shape, bool hinted) {
  Tensor* result = describe(a->element, shape);
  const bool offered = hinted && accelerator && suits_device(a) && suits_device(b);
  if (!offered || !accelerator->matmul(a.get(), b.get(), result)) {
    with_type(a->element, [&](auto zero) { multiply_on_host<decltype(zero)>(a, b, result); });
  }
  return result;
}

}  // namespace

extern "C" Tensor* morph_tensor_matmul(Tensor* left, Tensor* right, int8_t gpu) {
  const Held a(left), b(right);
  return multiply(a, b, product_shape(a->shape, b->shape), gpu);
}

extern "C" Tensor* morph_tensor_matmul_fused(const Datum* artifact, const Word* operands,
                                             const Site* sites, int8_t gpu) {
  Fused epilogue(artifact, operands, sites);
  const Held a(operands[0].tensor), b(operands[1].tensor);
  const Held product(multiply(a, b, epilogue.shape_of_product(), gpu));
  return epilogue.finish(product.get(), gpu);
}

}  // namespace morph::tensor
