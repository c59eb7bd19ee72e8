// The native side of the num package. Package arith has the same in Go.
#include <cstdint>
#include <numeric>

#include "morph/runtime.h"

namespace {
uint64_t magnitude(int64_t n) { return n < 0 ? -static_cast<uint64_t>(n) : n; }
}  // namespace

extern "C" uint64_t num_gcd(int64_t a, int64_t b) { return std::gcd(magnitude(a), magnitude(b)); }

extern "C" int64_t num_power(int64_t base, int64_t exponent, int64_t factor, int64_t modulus) {
  if (exponent < 0 || modulus < 0) morph::raise("ArgumentError", "negative exponent or modulus");
  const auto times = [modulus](int64_t a, int64_t b) {
    const __int128 product = static_cast<__int128>(a) * b;
    return static_cast<int64_t>(modulus == 0 ? product : (product % modulus + modulus) % modulus);
  };
  int64_t result = times(factor, 1);
  for (; exponent > 0; exponent /= 2, base = times(base, base)) {
    if (exponent % 2 == 1) result = times(result, base);
  }
  return result;
}
