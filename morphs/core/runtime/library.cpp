// The `library` family: setting the runtime up inside a C program. The stacks and the signal
// handlers stay the program's own.
#include <pthread.h>

#include "morph/internal/gc.h"
#include "morph/internal/thread.h"

extern "C" int32_t morph_main();

namespace morph::internal {
namespace {

pthread_key_t departure;

// depart runs as a thread that called into the library ends.
void depart(void* registered_here) {
  GC_free(this_thread);
  this_thread = nullptr;
  if (registered_here == &departure) GC_unregister_my_thread();
}

GC_stack_base own_stack() {
  GC_stack_base base;
  if (GC_get_stack_base(&base) != GC_SUCCESS) fail("cannot find the stack of this thread");
  return base;
}

// The collector must start on the first thread. glibc passes constructors the command line.
[[gnu::constructor(101)]] void start(int argc, char** argv) {
  argument_count = argc;
  arguments = argv;
  threaded = true;
  configure_collector(own_stack().mem_base);
  open_heap();
  GC_allow_register_threads();
  pthread_key_create(&departure, depart);
}

[[gnu::noinline, gnu::cold]] void adopt_thread() {
  const GC_stack_base base = own_stack();
  const bool registered_here = GC_register_my_thread(&base) == GC_SUCCESS;
  this_thread = static_cast<Thread*>(GC_malloc_uncollectable(sizeof(Thread)));
  if (!this_thread) out_of_memory();
  pthread_setspecific(departure, registered_here ? static_cast<void*>(&departure) : this_thread);

  // Other threads wait here until the globals are ready.
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { morph_main(); });
}

}  // namespace
}  // namespace morph::internal

extern "C" void morph_attach() {
  if (!morph::internal::this_thread) morph::internal::adopt_thread();
}
