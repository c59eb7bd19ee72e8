// What the runtime keeps for each thread, and how a thread is set up.
#pragma once

#include <cstddef>
#include <cstdint>

#include "morph/runtime.h"

namespace morph::internal {

// ErrorState describes the error in flight, since the collector does not scan C++ exceptions.
// Generated code relies on this layout.
struct ErrorState {
  int64_t site;         // the file and line of the latest call that may throw
  String raised_class;  // set by `raise`; null otherwise
  String message;
  void* language[7];  // the language's own
};
static_assert(sizeof(ErrorState) == 96);

constexpr size_t kGranule = 16;
constexpr size_t kSizeClasses = 32;

// FreeLists has a list for each size: element n links objects of n + 1 granules.
using FreeLists = void* [kSizeClasses];

// Thirds is what is left of an object that holds three arrays of numbers; see take_third.
struct Thirds {
  char* next;
  int left;
};

// Thread lives in memory that the collector scans, which thread_local storage is not.
struct Thread {
  FreeLists scanned;
  FreeLists unscanned;
  Thirds thirds[2];  // of two blocks, and of four
  ErrorState error;
  uintptr_t stack_low, stack_high;  // the guard included
};

// The initializer is in sight of every use, so that none calls a thread_local wrapper.
inline thread_local Thread* this_thread = nullptr;

// Whether a second thread was ever started. Until then nothing needs a lock.
inline bool threaded = false;

// The command line, with the name of the program.
inline int argument_count = 0;
inline char** arguments = nullptr;

// The inaccessible bytes below each stack: room for C functions, which do not probe their frames.
constexpr size_t kStackGuard = size_t{1} << 20;

// The least stack that is worth running on.
constexpr size_t kSmallestStack = size_t{2} << 20;

// stack_budget returns `wanted`, or 1/share of the address space if a limit makes that less.
size_t stack_budget(size_t wanted, size_t share);

// run_thread calls `body` with this_thread set and stack overflow watched for. The collector must
// know the thread already, and the call must be near the top of a stack of that size.
void run_thread(size_t stack_size, void (*body)());

// watch_for_stack_overflow installs the process's handler for memory faults.
void watch_for_stack_overflow();

// configure_collector is called once, on the stack that ends at `stack_high`.
void configure_collector(void* stack_high);

// open_heap starts the collector unless it has started. The first allocation does that, so a
// program without one ends sooner. It must happen before a second thread or stack is used.
void open_heap();

// memory_limit returns the most memory that the machine and its control groups allow.
size_t memory_limit();

}  // namespace morph::internal
