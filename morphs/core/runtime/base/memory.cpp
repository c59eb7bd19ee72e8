// Allocation. Small objects come from the thread's own free lists, a block's worth at a time.
#include <algorithm>
#include <atomic>
#include <cstring>
#include <initializer_list>

#include "morph/internal/gc.h"
#include "morph/internal/thread.h"

#if GC_VERSION_MAJOR * 100 + GC_VERSION_MINOR < 802
#error "the runtime needs libgc 8.2 or later"
#endif

namespace morph::internal {
namespace {

// A collection costs as much as is alive. The next one waits until a multiple of that has been
// allocated, within these bounds, or as much as is alive if that is more.
size_t interval_multiple = 2;
constexpr size_t kLeastInterval = size_t{6} << 20;
constexpr size_t kMostInterval = size_t{40} << 20;

// The collector's own kinds do not suit free lists of exact sizes: its scanned kind skips the last
// word of an object, taking it for padding, and its unscanned kind would lose the links of a list.
// So one of ours scans every word, and the other only the first, which holds the link.
int scanned_kind;
int unscanned_kind;

constexpr size_t kBlock = 4096;  // the collector's

constexpr size_t third_of(size_t blocks) { return (blocks * kBlock - 1) / 3 / kGranule * kGranule; }

size_t heap_limit;
bool heap_is_open;

// The rest is for the collector's tables, the stacks, and other programs.
size_t budget() { return heap_limit / 4 * 3; }

[[gnu::always_inline]] inline void* pop(void** list) {
  void** object = static_cast<void**>(*list);
  *list = *object;
  // A collection may interrupt here, and must find the rest of the list by one way or the other.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  *object = nullptr;
  return object;
}

[[gnu::noinline, gnu::cold]] void* refill(void** list, size_t size_class, const int& kind) {
  open_heap();
  GC_generic_malloc_many((size_class + 1) * kGranule, kind, list);
  if (!*list) out_of_memory();
  return pop(list);
}

[[gnu::always_inline]] inline void* take(FreeLists& lists, size_t size_class, const int& kind) {
  void** list = &lists[size_class];
  return *list ? pop(list) : refill(list, size_class, kind);
}

[[gnu::noinline]] void* allocate_large(size_t size, bool scanned) {
  open_heap();
  if (size > heap_limit) out_of_memory();
  void* object = scanned ? GC_malloc(size) : GC_malloc_atomic(size);
  if (!object) out_of_memory();
  return scanned ? object : std::memset(object, 0, size);
}

// The collector gives whole blocks to an object of over half a block, which can waste half of them.
// Rows of such sizes are common, so three share the room of two. One that outlives the others then
// holds twice what it would have. Only bytes share: pointers in a dead third would keep more alive.
void* take_third(Thirds& thirds, size_t blocks) {
  if (thirds.left == 0) {
    thirds = {static_cast<char*>(allocate_large(3 * third_of(blocks), false)), 3};
  }
  char* const object = thirds.next;
  thirds.next = --thirds.left > 0 ? object + third_of(blocks) : nullptr;
  return object;
}

[[gnu::noinline]] void* allocate_large_bytes(size_t size) {
  for (size_t blocks : {2, 4}) {
    if (size >= blocks * kBlock / 4 && size <= third_of(blocks)) {
      return take_third(this_thread->thirds[blocks / 4], blocks);
    }
  }
  return allocate_large(size, false);
}

void plan_next_collection(size_t alive) {
  const size_t wanted = interval_multiple * alive;
  GC_set_min_bytes_allocd(std::clamp(wanted, kLeastInterval, kMostInterval));
  // With 2 the collector also waits for as much as is alive. With 4 the heap grows in finer steps.
  GC_set_free_space_divisor(wanted < kMostInterval / 2 ? 4 : 2);
}

void on_collection_event(GC_EventType event) {
  if (event == GC_EVENT_RECLAIM_END) plan_next_collection(GC_get_heap_size() - GC_get_free_bytes());
}

}  // namespace

void configure_collector(void* stack_high) {
  GC_stack_base base{};
  base.mem_base = stack_high;
  GC_set_stackbottom(nullptr, &base);
  GC_set_all_interior_pointers(1);
  GC_set_pages_executable(0);
  GC_set_dont_precollect(1);
  GC_set_warn_proc(GC_ignore_warn_proc);
  plan_next_collection(0);
  GC_set_max_retries(1);  // collect once more before giving up
}

void open_heap() {
  if (heap_is_open) return;
  heap_is_open = true;
  heap_limit = memory_limit();
  GC_set_max_heap_size(budget());
  GC_INIT();
  GC_set_on_collection_event(on_collection_event);
  GC_expand_hp(kLeastInterval);  // where this fails, the heap grows in smaller steps

  scanned_kind = GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, 1, 1);
  unscanned_kind = GC_new_kind(GC_new_free_list(), sizeof(void*) | GC_DS_LENGTH, 0, 1);
}

}  // namespace morph::internal

using namespace morph::internal;

// These two round `size + 1` up: a compiled loop may hold only the address just past an array,
// which must still keep the array alive. A negative size is a huge one.

extern "C" void* morph_alloc(int64_t size) {
  const size_t size_class = static_cast<size_t>(size) / kGranule;
  if (size_class >= kSizeClasses) return allocate_large(size, true);
  return take(this_thread->scanned, size_class, scanned_kind);
}

extern "C" void* morph_alloc_noscan(int64_t size) {
  const size_t size_class = static_cast<size_t>(size) / kGranule;
  if (size_class >= kSizeClasses) return allocate_large_bytes(size);
  return take(this_thread->unscanned, size_class, unscanned_kind);
}

// A record has a constant size of 1 to 64 bytes. It is reached at fixed offsets, so it needs no
// byte at the end, and two words cost 16 bytes instead of 32.

extern "C" void* morph_alloc_record(int64_t size) {
  return take(this_thread->scanned, static_cast<size_t>(size - 1) / kGranule, scanned_kind);
}

extern "C" void* morph_alloc_record_noscan(int64_t size) {
  return take(this_thread->unscanned, static_cast<size_t>(size - 1) / kGranule, unscanned_kind);
}

void morph::prefer_small_heap() { interval_multiple = 1; }

size_t morph::memory_budget() {
  open_heap();
  return budget();
}

void* morph::allocate(size_t size) { return morph_alloc(static_cast<int64_t>(size)); }

void* morph::allocate_bytes(size_t size) { return morph_alloc_noscan(static_cast<int64_t>(size)); }
