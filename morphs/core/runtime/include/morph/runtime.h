// What the `runtime` family offers to the native code of other packages.
//
// The collector sees stacks, registers, static data and what `allocate` returned. It does not see
// memory from malloc or new, nor thread_local variables: keep no collected pointer only there.
// Only threads that the runtime started may call these functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

namespace morph {

// String is a string as programs lay it out. The bytes never change, and have no terminator.
struct String {
  const char* data;
  int64_t size;
};

// Array is the start of an Array<T> as programs lay it out. Native code may write the elements.
template <class T>
struct Array {
  const void* header;
  T* data;
  int64_t size;
};

// memory_budget returns how many bytes a program can use without the risk of being killed for it.
size_t memory_budget();

// prefer_small_heap makes a collection due once as much is allocated as is alive. It is for
// start-up.
void prefer_small_heap();

// Each returns zeroed, collected memory aligned to 16 bytes, or ends the program.
// The collector looks for pointers in the first kind only.
void* allocate(size_t size);
void* allocate_bytes(size_t size);

// copy_string returns a collected copy of the bytes.
String copy_string(const char* data, size_t size);

// A Finalizer releases what a handle holds. It runs on any thread, inside any allocation, and not
// at all for a handle that is alive when the program ends.
using Finalizer = void (*)(void* handle);

// allocate_handle is `allocate` for an object that owns `native_bytes` outside the collected heap.
// Those bytes bring the next collection nearer. `finalize` runs once the object is unreachable.
void* allocate_handle(size_t size, Finalizer finalize, size_t native_bytes);

// make_handle constructs a T in a handle whose finalizer is T's destructor.
// The constructor must not throw.
template <class T, class... Args>
T* make_handle(size_t native_bytes, Args&&... args) {
  static_assert(alignof(T) <= 16, "collected memory is aligned to 16 bytes");
  const Finalizer destroy = [](void* handle) { static_cast<T*>(handle)->~T(); };
  return new (allocate_handle(sizeof(T), destroy, native_bytes)) T{static_cast<Args&&>(args)...};
}

// finalize_now runs the finalizer of a handle that is still reachable, in place of the collector.
// It must be called at most once for a handle.
void finalize_now(void* handle);

// raise throws an error of the named class, such as "ArgumentError", at the line of the
// instruction that called the runtime. The calling symbol must be declared `may_throw`.
[[noreturn]] void raise(const char* class_name, const char* message);

// raise_at is `raise` for another line, given as the Site of a NIR position.
[[noreturn]] void raise_at(int64_t site, const char* class_name, const char* message);

// at_exit has `hook` called when the program ends, unless it crashes. Up to 8 run, newest first.
// It may be called from the constructor of a static object.
void at_exit(void (*hook)());

// fail ends the program with "error: MESSAGE" and status 1. It cannot be caught.
[[noreturn]] void fail(const char* message);
[[noreturn]] void out_of_memory();

// flush_output writes out what the program has printed so far.
void flush_output();

}  // namespace morph
