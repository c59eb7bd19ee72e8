// Where elements live. Those of a small tensor are on the collected heap. A large one has a block
// from a pool, to which the block returns when the tensor dies: faulting in fresh memory would cost
// as much as the loop that fills it.
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "morph/runtime.h"
#include "morph/tensor/accelerator.h"

namespace morph::tensor {
namespace {

constexpr size_t kLargestOnHeap = size_t{1} << 10;
constexpr size_t kCacheLine = 64;
constexpr size_t kHugePage = size_t{2} << 20;

// The pool may keep this much even in a program that has never used as much at once.
constexpr size_t kLeastKept = size_t{64} << 20;

// SizeClass rounds a size up by at most an eighth, so that similar tensors share blocks.
struct SizeClass {
  static constexpr int kSteps = 8;
  static constexpr int kCount = 64 * kSteps;

  explicit SizeClass(size_t size) {
    const int shift = 60 - __builtin_clzll(size - 1);
    const size_t steps = (size - 1) >> shift;  // from kSteps to below twice that
    index = shift * kSteps + static_cast<int>(steps) - kSteps;
    bytes = (steps + 1) << shift;
  }

  int index;
  size_t bytes;
};

class Pool {
 public:
  // take returns null if there is not enough memory.
  void* take(SizeClass size) {
    const std::lock_guard locked(mutex_);
    void* block = reuse(size);
    if (!block) block = grow(size.bytes);
    if (block) used_ += size.bytes;
    if (used_ > most_used_) most_used_ = used_;
    return block;
  }

  void give_back(void* block, SizeClass size) {
    const std::lock_guard locked(mutex_);
    idle_[size.index] = new (block) Idle{idle_[size.index]};
    used_ -= size.bytes;
    kept_ += size.bytes;
  }

 private:
  struct Idle {
    Idle* next;
  };

  void* reuse(SizeClass size) {
    Idle* block = idle_[size.index];
    if (block) {
      idle_[size.index] = block->next;
      kept_ -= size.bytes;
    }
    return block;
  }

  // Idle blocks go when they outweigh the most that was ever in use: their sizes are out of
  // fashion.
  void* grow(size_t bytes) {
    if (used_ + bytes > memory_budget()) return nullptr;
    if (kept_ > most_used_ + kLeastKept || used_ + kept_ + bytes > memory_budget()) drop_idle();
    if (void* block = fresh(bytes)) return block;
    drop_idle();
    return fresh(bytes);
  }

  static void* fresh(size_t bytes) {
    const bool huge = bytes >= kHugePage;
    void* block;
    if (posix_memalign(&block, huge ? kHugePage : kCacheLine, bytes) != 0) return nullptr;
    if (huge) madvise(block, bytes, MADV_HUGEPAGE);
    return block;
  }

  void drop_idle() {
    for (Idle*& list : idle_) {
      while (Idle* block = list) {
        list = block->next;
        std::free(block);
      }
    }
    kept_ = 0;
  }

  // Finalizers take the mutex, so nothing may allocate collected memory while it is held.
  std::mutex mutex_;
  Idle* idle_[SizeClass::kCount] = {};
  size_t used_ = 0, most_used_ = 0, kept_ = 0;
};

Pool pool;

// Loan is a handle for a block of the pool.
struct Loan {
  ~Loan() {
    if (block) pool.give_back(block, size);
  }

  SizeClass size;
  void* block = nullptr;
};

[[noreturn]] void too_large(const Tensor* tensor) {
  char message[80];
  std::snprintf(message, sizeof message, "out of memory for a tensor of %zu bytes",
                tensor->bytes());
  fail(message);
}

}  // namespace

Tensor* describe(Element element, const Shape& shape) {
  return new (allocate(sizeof(Tensor))) Tensor{element, shape, shape.count()};
}

void reserve_host(Tensor* tensor) {
  if (tensor->data) return;
  if (tensor->bytes() <= kLargestOnHeap) {
    tensor->data = allocate_bytes(tensor->bytes());
    return;
  }
  // The handle comes first: making it may collect dead tensors, whose blocks can then be taken.
  const SizeClass size(tensor->bytes());
  Loan* loan = make_handle<Loan>(size.bytes, size);
  loan->block = pool.take(size);
  if (!loan->block) too_large(tensor);
  tensor->owner = loan;
  tensor->data = loan->block;
}

// The compiler calls this for a tensor whose elements are not needed again. It may be null, or
// have been released already.
extern "C" void morph_tensor_release(Tensor* tensor) {
  if (!tensor) return;
  if (tensor->device_copy) accelerator->discard(tensor);
  if (tensor->owner) finalize_now(tensor->owner);
  tensor->owner = tensor->data = nullptr;
}

}  // namespace morph::tensor
