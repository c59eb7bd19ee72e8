// Unwinding. The exception is empty: what was thrown is in the thread's ErrorState.
#include <cstring>

#include "morph/internal/thread.h"

using morph::internal::this_thread;

namespace {
struct Unwind {};
}  // namespace

extern "C" [[noreturn]] void morph_throw() { throw Unwind{}; }

extern "C" void morph_set_site(int64_t site) { this_thread->error.site = site; }

extern "C" void* morph_thread_state() { return &this_thread->error; }

void morph::raise(const char* class_name, const char* message) {
  this_thread->error.raised_class = copy_string(class_name, std::strlen(class_name));
  this_thread->error.message = copy_string(message, std::strlen(message));
  throw Unwind{};
}

void morph::raise_at(int64_t site, const char* class_name, const char* message) {
  morph_set_site(site);
  raise(class_name, message);
}
