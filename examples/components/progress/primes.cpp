// Counts primes on a thread of its own, while the window goes on drawing.
#include <atomic>
#include <thread>

#include "morph_api.h"

namespace {

std::thread worker;
std::atomic<bool> cancelled;

}  // namespace

bool isPrime(unsigned n) {
  if (n < 4 || n % 2 == 0) return n == 2 || n == 3;
  for (unsigned divisor = 3; divisor <= n / divisor; divisor += 2) {
    if (n % divisor == 0) return false;
  }
  return true;
}

void cancel() {
  cancelled = true;
  if (worker.joinable()) worker.join();
}

void countPrimes(unsigned limit) {
  cancel();
  cancelled = false;
  worker = std::thread([limit] {
    unsigned count = 0, largest = 0;
    for (unsigned n = 0; n < limit; n++) {
      if (cancelled) return;
      if (isPrime(n)) count++, largest = n;
      if (n % 10000 == 0) app::store::setProgress(static_cast<double>(n) / limit);
    }
    app::store::setProgress(1);
    app::store::emit_finished(morph::Value::object({{"count", count}, {"largest", largest}}));
  });
}
