// Prefix reversals over all permutations: small arrays and unpredictable branches.
#include <stdio.h>
#include <string.h>

enum { kMost = 16 };

static void swap(long* items, long i, long j) {
  long first = items[i];
  items[i] = items[j];
  items[j] = first;
}

static long flips(const long* order, long n) {
  long work[kMost], count = 0;
  memcpy(work, order, n * sizeof(long));
  for (long k = work[0]; k != 0; k = work[0]) {
    for (long i = 0, j = k; i < j; i++, j--) swap(work, i, j);
    count++;
  }
  return count;
}

static void search(long n) {
  long order[kMost], turns[kMost] = {0};
  for (long k = 0; k < n; k++) order[k] = k;
  long sum = 0, most = 0, sign = 1;
  for (long i = 1; i < n;) {
    if (turns[i] >= i) {
      turns[i++] = 0;
      continue;
    }
    swap(order, i, i % 2 == 1 ? turns[i] : 0);
    turns[i]++;
    i = 1;
    long count = flips(order, n);
    sign = -sign;
    sum += sign * count;
    if (count > most) most = count;
  }
  printf("%ld %ld %ld\n", n, sum, most);
}

int main(void) {
  const long sizes[] = {8, 9, 10, 10};
  for (int i = 0; i < 4; i++) search(sizes[i]);
}
