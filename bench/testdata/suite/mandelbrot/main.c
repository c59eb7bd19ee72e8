// Escape-time picture of the Mandelbrot set: a chain of dependent float operations.
#include <stdint.h>
#include <stdio.h>

enum { kSize = 1800, kLimit = 200 };

static int escape(double re, double im) {
  double x = 0, y = 0;
  for (int n = 0; n < kLimit; n++) {
    double xx = x * x, yy = y * y;
    if (xx + yy > 4) return n;
    y = 2 * x * y + im;
    x = xx - yy + re;
  }
  return kLimit;
}

int main(void) {
  static uint8_t image[kSize * kSize];
  for (int row = 0; row < kSize; row++) {
    for (int column = 0; column < kSize; column++) {
      image[row * kSize + column] = escape(column * 2.5 / kSize - 2, row * 2.5 / kSize - 1.25);
    }
  }
  uint32_t hash = 0;
  long inside = 0;
  for (int i = 0; i < kSize * kSize; i++) {
    hash = hash * 31 + image[i];
    inside += image[i] == kLimit;
  }
  printf("%ld %u\n", inside, hash);
}
