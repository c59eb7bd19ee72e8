// The other sides of fusion.mx and dense.mx, on the same numbers and with results allocated once.
// Usage: tensors fusion|dense TURNS
#include <cblas.h>
#include <sys/mman.h>

#include <Eigen/Core>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

using Floats = Eigen::Map<Eigen::ArrayXf, Eigen::Aligned64>;

// These get huge pages, as tensors do, so that the comparison is of the loops alone.
Floats allocate(int size) {
  void* block = std::aligned_alloc(2 << 20, (size * sizeof(float) | ((2 << 20) - 1)) + 1);
  madvise(block, size * sizeof(float), MADV_HUGEPAGE);
  return Floats(static_cast<float*>(block), size);
}

Floats random(int size, float less) {
  static uint64_t state = 0;
  Floats values = allocate(size);
  for (float& value : values) {
    uint64_t z = state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    value = ((z ^ z >> 31) >> 40) * 0x1p-24f - less;
  }
  return values;
}

template <class Turn>
void measure(int warm_up, int turns, Turn turn) {
  double checksum = 0;
  auto start = std::chrono::steady_clock::now();
  for (int n = 0; n < warm_up + turns; n++) {
    if (n == warm_up) start = std::chrono::steady_clock::now();
    checksum += turn(n);
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::printf("%.6f\n%g\n", checksum, taken.count() / turns);
}

void fusion(int turns) {
  constexpr int kSize = 16 << 20;
  const Floats a = random(kSize, 0.5f), b = random(kSize, 0), c = random(kSize, 0.5f),
               d = random(kSize, 0);
  Floats y = allocate(kSize);
  measure(5, turns, [&](int n) {
    y = (a * b + c).max(0.0f) * d;
    return y[n];
  });
}

// Only the one element that goes into the checksum gets its bias and ReLU.
void dense(int turns) {
  constexpr int kSize = 1024;
  const Floats x = random(kSize * kSize, 0.5f), w = random(kSize * kSize, 0.5f),
               bias = random(kSize, 0);
  Floats y = allocate(kSize * kSize);
  measure(20, turns, [&](int n) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, kSize, kSize, kSize, 1, x.data(), kSize,
                w.data(), kSize, 0, y.data(), kSize);
    return std::max(y[n % kSize] + bias[n % kSize], 0.0f);
  });
}

}  // namespace

int main(int count, char** args) {
  if (count != 3) return 2;
  (std::string(args[1]) == "fusion" ? fusion : dense)(std::atoi(args[2]));
}
