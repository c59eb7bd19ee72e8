// Segmented prime sieve: strided byte stores and a counting loop.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { kWidth = 1 << 15, kSegments = 9000, kLimit = 17500 };

static long small_primes(long* primes) {
  static bool crossed[kLimit + 1];
  long found = 0;
  for (long i = 2; i <= kLimit; i++) {
    if (crossed[i]) continue;
    primes[found++] = i;
    for (long j = i * i; j <= kLimit; j += i) crossed[j] = true;
  }
  return found;
}

int main(void) {
  static long primes[kLimit], next[kLimit];
  static uint8_t segment[kWidth];
  long found = small_primes(primes), count = -2, check = 0;
  for (long i = 0; i < found; i++) next[i] = primes[i] * primes[i];
  for (int round = 0; round < kSegments; round++) {
    memset(segment, 1, kWidth);
    for (long i = 0; i < found; i++) {
      long prime = primes[i], j = next[i];
      for (; j < kWidth; j += prime) segment[j] = 0;
      next[i] = j - kWidth;
    }
    for (long i = 0; i < kWidth; i++) count += segment[i];
    check = (check * 33 + count) % 1000000007;
  }
  printf("%ld %ld\n", count, check);
}
