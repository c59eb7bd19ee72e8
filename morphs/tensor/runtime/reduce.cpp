// Reductions, and Softmax. Each result folds its elements in index order on one thread, so it does
// not depend on how many processors there are.
#include <limits>
#include <type_traits>

#include "held.h"
#include "morph/threads.h"
#include "share.h"
#include "steps.h"

namespace morph::tensor {
namespace {

// A fold is given elements with `add`, and then gives its `result`.

template <class T>
struct Sum {
  static constexpr bool kNeedsElements = false;
  void add(T x, int64_t) { total = steps::Add::of(total, static_cast<decltype(total)>(x)); }
  T result(int64_t) const { return static_cast<T>(total); }

  std::conditional_t<std::is_integral_v<T>, int64_t, double> total = 0;
};

template <class T>
struct Mean : Sum<T> {
  static constexpr bool kNeedsElements = true;
  T result(int64_t count) const { return static_cast<T>(this->total / count); }
};

template <class T>
constexpr T kHighest =
    std::is_integral_v<T> ? std::numeric_limits<T>::max() : std::numeric_limits<T>::infinity();
template <class T>
constexpr T kLowest =
    std::is_integral_v<T> ? std::numeric_limits<T>::min() : -std::numeric_limits<T>::infinity();

template <class T, class Step>
struct Extreme {
  static constexpr bool kNeedsElements = true;
  void add(T x, int64_t) { best = Step::of(best, x); }
  T result(int64_t) const { return best; }

  T best = std::is_same_v<Step, steps::Maximum> ? kLowest<T> : kHighest<T>;
};

template <class T>
using Max = Extreme<T, steps::Maximum>;
template <class T>
using Min = Extreme<T, steps::Minimum>;

template <class T>
struct ArgMax {
  static constexpr bool kNeedsElements = true;
  void add(T x, int64_t index) {
    if (x <= best || best != best) return;  // a NaN beats all but an earlier one
    best = x;
    where = index;
  }
  int64_t result(int64_t) const { return where; }

  T best = kLowest<T>;
  int64_t where = 0;
};

template <class Fold>
void require_elements(int64_t count) {
  if (Fold::kNeedsElements && count == 0) raise(Problem::tensor("reduction over no elements"));
}

template <class Fold, class T>
void add_all(Fold& folded, const T* data, int64_t count) {
  for (int64_t i = 0; i < count; i++) folded.add(data[i], i);
}

// The order matters here only to the sign of a zero, so the elements can go in vector lanes.
template <class T, class Step>
void add_all(Extreme<T, Step>& folded, const T* data, int64_t count) {
  constexpr int kLanes = 64;
  const int64_t in_lanes = count - count % kLanes;
  if (in_lanes > 0) {
    Extreme<T, Step> lanes[kLanes];
    for (int64_t at = 0; at < in_lanes; at += kLanes) {
      for (int k = 0; k < kLanes; k++) lanes[k].add(data[at + k], 0);
    }
    for (const auto& lane : lanes) folded.add(lane.best, 0);
    if (folded.best == 0) folded.best = *std::find(data, data + in_lanes, 0);
  }
  for (int64_t i = in_lanes; i < count; i++) folded.add(data[i], i);
}

template <class Fold, class T>
[[gnu::noinline]] Fold fold(const T* data, int64_t count) {
  Fold folded;
  add_all(folded, data, count);
  return folded;
}

template <template <class> class Fold, class T>
auto reduce_all(Tensor* tensor) {
  const Held x(tensor);
  require_elements<Fold<T>>(x->size);
  return fold<Fold<T>>(x.read<T>(), x->size).result(x->size);
}

// fold_rows reduces [rows, length] to [rows]. A fold waits for its last step, so several go at
// once.
template <class Fold, class T, class Result>
void fold_rows(const T* data, Result* out, int64_t rows, int64_t length) {
  constexpr int64_t kAtOnce = 4;
  const int64_t groups = rows / kAtOnce;
  share(groups, 4 * kAtOnce * (length + 1), [=](int64_t from, int64_t to) {
    for (int64_t row = from * kAtOnce; row < to * kAtOnce; row += kAtOnce) {
      Fold folds[kAtOnce];
      for (int64_t i = 0; i < length; i++) {
        for (int k = 0; k < kAtOnce; k++) folds[k].add(data[(row + k) * length + i], i);
      }
      for (int k = 0; k < kAtOnce; k++) out[row + k] = folds[k].result(length);
    }
  });
  share(rows % kAtOnce, 8 * (length + 1), [=](int64_t from, int64_t to) {
    for (int64_t row = groups * kAtOnce + from; row < groups * kAtOnce + to; row++) {
      out[row] = fold<Fold>(data + row * length, length).result(length);
    }
  });
}

// fold_columns reduces [blocks, length, columns] to [blocks, columns], a strip of columns at a
// time.
template <class Fold, class T, class Result>
void fold_columns(const T* data, Result* out, int64_t blocks, int64_t length, int64_t columns) {
  constexpr int64_t kNarrowest = 16, kWidest = 1024;
  const int64_t fair_width = blocks * columns / processor_count() + 1;
  const int64_t width = std::min(std::clamp(fair_width, kNarrowest, kWidest), columns);
  const int64_t strips = (columns + width - 1) / width;
  share(blocks * strips, 2 * width * (length + 1), [=](int64_t from, int64_t to) {
    Fold folds[kWidest];
    for (int64_t strip = from; strip < to; strip++) {
      const int64_t block = strip / strips, left = strip % strips * width;
      const int64_t count = std::min(width, columns - left);
      std::fill_n(folds, count, Fold{});
      for (int64_t i = 0; i < length; i++) {
        const T* row = data + (block * length + i) * columns + left;
        for (int64_t j = 0; j < count; j++) folds[j].add(row[j], i);
      }
      for (int64_t j = 0; j < count; j++) out[block * columns + left + j] = folds[j].result(length);
    }
  });
}

template <template <class> class Fold>
Tensor* reduce_axis(Tensor* tensor, int64_t given_axis) {
  const Held x(tensor);
  const int axis = valid_axis(x->shape, given_axis);
  const int64_t length = x->shape.sizes[axis];
  Shape rest;
  for (int other = 0; other < x->shape.rank; other++) {
    if (other != axis) rest.append(x->shape.sizes[other]);
  }
  return with_type(x->element, [&](auto zero) {
    using T = decltype(zero);
    using Result = decltype(Fold<T>{}.result(0));
    require_elements<Fold<T>>(length);
    Tensor* result = describe(std::is_integral_v<Result> ? Element::kInt : x->element,
                              valid_shape(rest.sizes, rest.rank));
    Result* out = to_fill<Result>(result);
    if (result->size == 0) return result;
    const int64_t blocks = rest.product(0, axis), columns = rest.product(axis, rest.rank);
    if (columns == 1) {
      fold_rows<Fold<T>>(x.read<T>(), out, blocks, length);
    } else {
      fold_columns<Fold<T>>(x.read<T>(), out, blocks, length, columns);
    }
    return result;
  });
}

template <class T>
void softmax(const T* row, T* __restrict out, int64_t length) {
  const T highest = fold<Max<T>>(row, length).best;
  for (int64_t i = 0; i < length; i++) out[i] = steps::Exp::of(row[i] - highest);
  const T total = fold<Sum<T>>(out, length).result(length);
  for (int64_t i = 0; i < length; i++) out[i] /= total;
}

}  // namespace

extern "C" {

float morph_tensor_sum_f32(Tensor* x) { return reduce_all<Sum, float>(x); }
double morph_tensor_sum_f64(Tensor* x) { return reduce_all<Sum, double>(x); }
int64_t morph_tensor_sum_i64(Tensor* x) { return reduce_all<Sum, int64_t>(x); }
float morph_tensor_mean_f32(Tensor* x) { return reduce_all<Mean, float>(x); }
double morph_tensor_mean_f64(Tensor* x) { return reduce_all<Mean, double>(x); }
float morph_tensor_max_f32(Tensor* x) { return reduce_all<Max, float>(x); }
double morph_tensor_max_f64(Tensor* x) { return reduce_all<Max, double>(x); }
int64_t morph_tensor_max_i64(Tensor* x) { return reduce_all<Max, int64_t>(x); }
float morph_tensor_min_f32(Tensor* x) { return reduce_all<Min, float>(x); }
double morph_tensor_min_f64(Tensor* x) { return reduce_all<Min, double>(x); }
int64_t morph_tensor_min_i64(Tensor* x) { return reduce_all<Min, int64_t>(x); }

int64_t morph_tensor_argmax(Tensor* x) {
  return with_type(Held(x)->element,
                   [=](auto zero) { return reduce_all<ArgMax, decltype(zero)>(x); });
}

Tensor* morph_tensor_sum_axis(Tensor* x, int64_t axis) { return reduce_axis<Sum>(x, axis); }
Tensor* morph_tensor_mean_axis(Tensor* x, int64_t axis) { return reduce_axis<Mean>(x, axis); }
Tensor* morph_tensor_max_axis(Tensor* x, int64_t axis) { return reduce_axis<Max>(x, axis); }
Tensor* morph_tensor_min_axis(Tensor* x, int64_t axis) { return reduce_axis<Min>(x, axis); }
Tensor* morph_tensor_argmax_axis(Tensor* x, int64_t axis) { return reduce_axis<ArgMax>(x, axis); }

Tensor* morph_tensor_softmax(Tensor* tensor) {
  const Held x(tensor);
  if (x->shape.rank == 0) raise(Problem::rank(0));
  Tensor* result = describe(x->element, x->shape);
  with_floating(x->element, [&](auto zero) {
    using T = decltype(zero);
    T* out = to_fill<T>(result);
    if (x->size == 0) return;
    const T* data = x.read<T>();
    const int64_t length = x->shape.from_end(0);
    share(x->size / length, length * steps::Exp::kCost, [=](int64_t from, int64_t to) {
      for (int64_t at = from * length; at < to * length; at += length) {
        softmax(data + at, out + at, length);
      }
    });
  });
  return result;
}
}

}  // namespace morph::tensor
