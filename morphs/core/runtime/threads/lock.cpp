// The one mutex that a language's library may use.
#include "morph/internal/lock.h"

namespace {
morph::internal::Mutex library_mutex;
}  // namespace

extern "C" void morph_lock() { library_mutex.lock(); }

extern "C" void morph_unlock() { library_mutex.unlock(); }
