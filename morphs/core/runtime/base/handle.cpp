// Handles: collected objects that own memory the collector cannot see.
#include <atomic>

#include "morph/internal/gc.h"
#include "morph/runtime.h"

namespace morph {
namespace {

// Header precedes the object that the caller sees.
struct alignas(16) Header {
  Finalizer finalize;
  size_t native_bytes;
};

constexpr size_t kLeastGrowth = size_t{32} << 20;

std::atomic<size_t> native_bytes_held{0};
std::atomic<size_t> collect_at{kLeastGrowth};

void finalize_handle(void* object, void*) {
  auto* header = static_cast<Header*>(object);
  if (header->finalize) header->finalize(header + 1);
  native_bytes_held -= header->native_bytes;
}

// Handles are small, so the heap alone would rarely call for a collection. One is due when native
// memory has grown by as much as the heap holds, since only the heap makes a collection costly.
void account_for(size_t native_bytes) {
  if ((native_bytes_held += native_bytes) <= collect_at) return;
  GC_gcollect();
  GC_invoke_finalizers();
  collect_at = native_bytes_held + GC_get_memory_use() + kLeastGrowth;
}

}  // namespace

void* allocate_handle(size_t size, Finalizer finalize, size_t native_bytes) {
  if (size > SIZE_MAX - sizeof(Header)) out_of_memory();
  account_for(native_bytes);
  auto* header = new (allocate(sizeof(Header) + size)) Header{finalize, native_bytes};
  GC_register_finalizer_no_order(header, finalize_handle, nullptr, nullptr, nullptr);
  return header + 1;
}

void finalize_now(void* handle) {
  Header* header = static_cast<Header*>(handle) - 1;
  GC_register_finalizer_no_order(header, nullptr, nullptr, nullptr, nullptr);
  finalize_handle(header, nullptr);
}

}  // namespace morph
