// As much of the Boehm collector as the runtime calls, over an allocator that never frees.
// Debian has no libgc for its cross compilers.
#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <gc/gc_pthread_redirects.h>

#include <cstdlib>

void* GC_malloc(size_t size) { return std::calloc(1, size + 1); }
void* GC_malloc_atomic(size_t size) { return GC_malloc(size); }
void* GC_malloc_uncollectable(size_t size) { return GC_malloc(size); }
void GC_generic_malloc_many(size_t size, int, void** list) { *list = GC_malloc(size); }
void GC_free(void*) {}

int GC_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*start)(void*),
                      void* argument) {
  return pthread_create(thread, attributes, start, argument);
}

void GC_init() {}
void GC_gcollect() {}
void GC_ignore_warn_proc(char*, GC_word) {}
void GC_register_finalizer_no_order(void*, GC_finalization_proc, void*, GC_finalization_proc*,
                                    void**) {}
int GC_invoke_finalizers() { return 0; }
int GC_expand_hp(size_t) { return 0; }
void** GC_new_free_list() { return static_cast<void**>(GC_malloc(sizeof(void*))); }
unsigned GC_new_kind(void**, GC_word, int, int) { return 0; }
size_t GC_get_free_bytes() { return 0; }
size_t GC_get_heap_size() { return 0; }
size_t GC_get_memory_use() { return 0; }
void GC_set_all_interior_pointers(int) {}
void GC_set_dont_precollect(int) {}
void GC_set_free_space_divisor(GC_word) {}
void GC_set_max_heap_size(GC_word) {}
void GC_set_max_retries(GC_word) {}
void GC_set_min_bytes_allocd(size_t) {}
void GC_set_on_collection_event(GC_on_collection_event_proc) {}
void GC_set_pages_executable(int) {}
void GC_set_stackbottom(void*, const GC_stack_base*) {}
void GC_set_warn_proc(GC_warn_proc) {}
