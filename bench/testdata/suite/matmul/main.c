// Dense matrix products over arrays of rows: loops that can be vectorized.
#include <stdio.h>
#include <stdlib.h>

static double** matrix(long n) {
  double** rows = malloc(n * sizeof(double*));
  for (long i = 0; i < n; i++) rows[i] = calloc(n, sizeof(double));
  return rows;
}

static void release(double** rows, long n) {
  for (long i = 0; i < n; i++) free(rows[i]);
  free(rows);
}

static double** multiply(double** a, double** b, long n) {
  double** c = matrix(n);
  for (long i = 0; i < n; i++) {
    double* out = c[i];
    for (long k = 0; k < n; k++) {
      const double factor = a[i][k], *row = b[k];
      for (long j = 0; j < n; j++) out[j] += factor * row[j];
    }
  }
  return c;
}

int main(void) {
  const long n = 300;
  double **a = matrix(n), **b = matrix(n);
  for (long i = 0; i < n; i++) {
    for (long j = 0; j < n; j++) {
      a[i][j] = (i * 7 + j * 3) % 11 - 4.5;
      b[i][j] = (double)((i * 5 + j * 13) % 17) / (8 * n);
    }
  }
  for (int round = 0; round < 30; round++) {
    double** product = multiply(a, b, n);
    release(a, n);
    a = product;
  }
  double sum = 0;
  for (long i = 0; i < n; i++) {
    for (long j = 0; j < n; j++) sum += a[i][j];
  }
  printf("%.16g\n", sum);
}
