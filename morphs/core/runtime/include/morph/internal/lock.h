// A mutex that needs no constructor, no destructor, and none of <mutex>, which is slow to compile.
#pragma once

#include <pthread.h>

namespace morph::internal {

struct Mutex {
  void lock() { pthread_mutex_lock(&handle); }
  void unlock() { pthread_mutex_unlock(&handle); }

  pthread_mutex_t handle = PTHREAD_MUTEX_INITIALIZER;
};

// Locked holds a mutex until the end of its scope.
class Locked {
 public:
  explicit Locked(Mutex& mutex) : mutex_(mutex) { mutex_.lock(); }
  ~Locked() { mutex_.unlock(); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

 private:
  Mutex& mutex_;
};

}  // namespace morph::internal
