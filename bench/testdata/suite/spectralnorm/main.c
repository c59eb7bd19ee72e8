// Power iteration on a matrix given by a formula: small calls and divisions.
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum { kSize = 2500 };

static double entry(long i, long j) {
  long sum = i + j;
  return 1.0 / (sum * (sum + 1) / 2 + i + 1);
}

static void apply(double* to, const double* from, bool transposed) {
  for (long i = 0; i < kSize; i++) {
    double sum = 0;
    for (long j = 0; j < kSize; j++) sum += (transposed ? entry(j, i) : entry(i, j)) * from[j];
    to[i] = sum;
  }
}

static double dot(const double* a, const double* b) {
  double sum = 0;
  for (long i = 0; i < kSize; i++) sum += a[i] * b[i];
  return sum;
}

int main(void) {
  static double first[kSize], second[kSize], scratch[kSize];
  double *u = first, *v = second;
  for (long i = 0; i < kSize; i++) u[i] = 1;
  for (int round = 0; round < 20; round++) {
    apply(scratch, u, false);
    apply(v, scratch, true);
    double* previous = u;
    u = v;
    v = previous;
  }
  printf("%.15f\n", sqrt(dot(u, v) / dot(v, v)));
}
