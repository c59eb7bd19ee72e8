// What Go's runtime asks of the system and of the collector.
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

#include "morph/internal/gc.h"

extern "C" {

int64_t morph_arg_count();
const char* morph_arg(int64_t index);

// The result is the kernel's: a negated error number on failure.
int64_t morph_go_syscall(int64_t number, int64_t a1, int64_t a2, int64_t a3, int64_t a4, int64_t a5,
                         int64_t a6) {
  const long result = syscall(number, a1, a2, a3, a4, a5, a6);
  return result == -1 ? -errno : result;
}

int64_t morph_go_clock(int32_t id) {
  timespec now;
  clock_gettime(id, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

const char* morph_go_argument(int64_t index) {
  if (index == 0) return program_invocation_name;
  return index <= morph_arg_count() ? morph_arg(index - 1) : nullptr;
}

const char* morph_go_environment(int64_t index) { return environ[index]; }

void morph_go_broken_pipe() {
  signal(SIGPIPE, SIG_DFL);
  raise(SIGPIPE);
}

void morph_go_collect() { GC_gcollect(); }

void morph_go_keep(void*) {}

void morph_go_exclude_from_roots(char* low, int64_t size) {
  GC_exclude_static_roots(low, low + size);
}

struct HeapFigures {
  uint64_t size, in_use, allocated, collections;
};

void morph_go_heap_figures(HeapFigures* figures) {
  const size_t size = GC_get_heap_size();
  *figures = {size, size - GC_get_free_bytes(), GC_get_total_bytes(), GC_get_gc_no()};
}

}  // extern "C"
