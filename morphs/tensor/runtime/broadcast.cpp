// Broadcasting. A kernel's loop sees only contiguous runs, so an input that is repeated within a
// run is first spread out in a small buffer, which stays in the nearest cache.
#include "broadcast.h"

#include "held.h"
#include "share.h"
#include "stream.h"

namespace morph::tensor {

Layout::Layout(const Shape& result, const Input* inputs, int input_count) {
  for (int axis = 0; axis < result.rank; axis++) {
    if (result.sizes[axis] == 1) continue;
    uint32_t set = 0;
    for (int i = 0; i < input_count; i++) {
      const Tensor* tensor = inputs[i].tensor;
      if (tensor && tensor->shape.from_end(result.rank - 1 - axis) != 1) set |= 1u << i;
    }
    if (shape.rank == 0 || spanning[shape.rank - 1] != set) {
      spanning[shape.rank] = set;
      shape.append(1);
    }
    shape.sizes[shape.rank - 1] *= result.sizes[axis];
  }
  if (shape.rank == 0) shape.append(1);
}

bool Layout::is_dense(int input) const {
  return std::all_of(spanning, spanning + shape.rank, [=](auto set) { return set >> input & 1; });
}

bool Layout::is_single(int input) const {
  return std::none_of(spanning, spanning + shape.rank, [=](auto set) { return set >> input & 1; });
}

namespace {

constexpr int64_t kBuffer = 512;  // elements
constexpr int64_t kLongRow = 32;  // rows this long are worth a call of the loop each

// Cursor follows one input through the elements of the result, in order.
template <class T>
class Cursor {
 public:
  void start(const Layout& layout, int input, const T* data, int64_t at) {
    shape_ = &layout.shape;
    next_ = data;
    int64_t stride = 1;
    for (int axis = shape_->rank - 1; axis >= 0; axis--) {
      const int64_t size = shape_->sizes[axis];
      strides_[axis] = layout.spans(input, axis) ? stride : 0;
      if (layout.spans(input, axis)) stride *= size;
      place_[axis] = at % size;
      at /= size;
      next_ += place_[axis] * strides_[axis];
    }
    one_row_ = stride == shape_->sizes[shape_->rank - 1] && strides_[shape_->rank - 1] == 1;
    buffered_from_ = nullptr;
  }

  // take returns the next `count` elements. Only if they are contiguous may they be over kBuffer.
  const T* take(int64_t count) {
    const int last = shape_->rank - 1;
    if (count > shape_->sizes[last] - place_[last]) return gather(count);
    const T* run = strides_[last] ? next_ : repeat(count);
    advance(count);
    return run;
  }

  const T* copy(const T* from, int64_t count) {
    std::copy_n(from, count, buffer_);
    return buffer_;
  }

 private:
  const T* repeat(int64_t count) {
    if (needs_filling(count)) std::fill_n(buffer_, count, *next_);
    return buffer_;
  }

  // needs_filling is for a run that its first element decides. The caller fills the buffer with it.
  bool needs_filling(int64_t count) {
    if (buffered_from_ == next_ && buffered_ >= count) return false;
    buffered_from_ = next_;
    buffered_ = count;
    return true;
  }

  const T* gather(int64_t count) {
    const int last = shape_->rank - 1;
    // Whole turns of the one row bring the cursor back to where it is.
    const bool cycles = one_row_ && count % shape_->sizes[last] == 0;
    if (!cycles) {
      buffered_from_ = nullptr;
    } else if (!needs_filling(count)) {
      return buffer_;
    }
    for (int64_t done = 0; done < count;) {
      const int64_t part = std::min(count - done, shape_->sizes[last] - place_[last]);
      for (int64_t i = 0; i < part; i++) buffer_[done++] = next_[i * strides_[last]];
      advance(part);
    }
    return buffer_;
  }

  // advance moves at most to the end of the row.
  void advance(int64_t count) {
    for (int axis = shape_->rank - 1; axis >= 0; axis--, count = 1) {
      next_ += count * strides_[axis];
      if ((place_[axis] += count) < shape_->sizes[axis]) return;
      next_ -= place_[axis] * strides_[axis];
      place_[axis] = 0;
    }
  }

  const Shape* shape_;
  int64_t strides_[kMaxRank], place_[kMaxRank];
  const T* next_;
  bool one_row_;            // the input spans the last axis and no other, as a bias does
  const T* buffered_from_;  // where the `buffered_` elements start, if they may serve again
  int64_t buffered_;
  alignas(64) T buffer_[kBuffer];
};

// Sweep is one pass of a kernel over a result.
template <class T>
class Sweep {
 public:
  Sweep(const Kernel& kernel, const Input* inputs, const Shape& shape, T* out)
      : kernel_(kernel), layout_(shape, inputs, kernel.input_count), out_(out) {
    const int last = layout_.shape.rank - 1;
    for (int i = 0; i < kernel.input_count; i++) {
      Tensor* tensor = inputs[i].tensor;
      data_[i] = tensor ? Held(tensor).read<T>() : static_cast<const T*>(inputs[i].scalar);
      if (!tensor) {
        access_[i] = kScalar;
      } else if (data_[i] == out) {
        access_[i] = kOverwritten;
      } else {
        access_[i] = tensor->size == layout_.shape.count() ? kDense : kBroadcast;
      }
      direct_ &= access_[i] <= kDense;
      buffered_ |=
          access_[i] == kOverwritten || (access_[i] == kBroadcast && !layout_.spans(i, last));
    }
    row_ = layout_.shape.sizes[last];
    large_ = shape.count() * sizeof(T) >= kLeastStreamed;
  }

  void operator()(int64_t from, int64_t to) const {
    if (!direct_) return in_runs(from, to);
    if (large_ && Stream::can_send_to(out_ + from)) from = in_blocks(from, to);
    compute(out_ + from, from, to - from);
  }

 private:
  enum Access { kScalar, kDense, kBroadcast, kOverwritten };

  const T* in_place(int i, int64_t at) const { return data_[i] + (access_[i] == kScalar ? 0 : at); }

  void compute(void* out, int64_t at, int64_t count) const {
    const void* runs[kMaxInputs];
    for (int i = 0; i < kernel_.input_count; i++) runs[i] = in_place(i, at);
    kernel_.loop(out, runs, count);
  }

  // in_blocks streams as many whole blocks as there are, and returns where the rest starts.
  int64_t in_blocks(int64_t at, int64_t to) const {
    constexpr int64_t kCount = Stream::kBlock / sizeof(T);
    for (Stream stream; to - at >= kCount; at += kCount) {
      compute(stream.block(), at, kCount);
      stream.send(out_ + at);
    }
    return at;
  }

  int64_t run_length(int64_t at, int64_t to) const {
    if (row_ < kLongRow) return std::min(to - at, kBuffer - kBuffer % row_);
    return std::min({to - at, row_ - at % row_, buffered_ ? kBuffer : row_});
  }

  // It is not inlined, so that only work that needs the buffers pays for probing their stack.
  [[gnu::noinline]] void in_runs(int64_t from, int64_t to) const {
    Cursor<T> cursors[kMaxInputs];
    for (int i = 0; i < kernel_.input_count; i++) {
      if (access_[i] == kBroadcast) cursors[i].start(layout_, i, data_[i], from);
    }
    const void* runs[kMaxInputs];
    for (int64_t at = from, count; at < to; at += count) {
      count = run_length(at, to);
      for (int i = 0; i < kernel_.input_count; i++) {
        runs[i] = access_[i] == kBroadcast     ? cursors[i].take(count)
                  : access_[i] == kOverwritten ? cursors[i].copy(in_place(i, at), count)
                                               : in_place(i, at);
      }
      kernel_.loop(out_ + at, runs, count);
    }
  }

  const Kernel& kernel_;
  const Layout layout_;
  T* const out_;
  const T* data_[kMaxInputs];
  Access access_[kMaxInputs];
  int64_t row_;
  bool large_;             // the result is worth streaming
  bool direct_ = true;     // no input needs a cursor
  bool buffered_ = false;  // some input needs its buffer, however long the rows are
};

}  // namespace

void run_on_host(const Kernel& kernel, const Input* inputs, Element element, const Shape& shape,
                 void* out) {
  if (shape.count() == 0) return;
  with_type(element, [&](auto zero) {
    using T = decltype(zero);
    const Sweep<T> sweep(kernel, inputs, shape, static_cast<T*>(out));
    share(shape.count(), kernel.cost + kernel.input_count,
          [&](int64_t from, int64_t to) { sweep(from, to); });
  });
}

void run(const Kernel& kernel, const Input* inputs, Tensor* result, bool hinted) {
  if (hinted && accelerator && result->element == Element::kFloat && result->size > 0) {
    const ElementwiseWork work{kernel.opencl, inputs, kernel.input_count, result};
    if (accelerator->elementwise(&work)) return;
  }
  run_on_host(kernel, inputs, result->element, result->shape, to_fill<void>(result));
}

}  // namespace morph::tensor
