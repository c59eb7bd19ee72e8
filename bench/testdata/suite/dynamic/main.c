// Edit distance, longest common subsequence and knapsack: tables filled from their neighbours.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static long below(long n) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % n;
}

static long min(long a, long b) { return a < b ? a : b; }
static long max(long a, long b) { return a > b ? a : b; }

static void fill_strand(char* bases, long length) {
  for (long i = 0; i < length; i++) bases[i] = "ACGT"[below(4)];
}

static long edit_distance(const char* a, long m, const char* b, long n) {
  long *above = malloc((n + 1) * sizeof(long)), *row = malloc((n + 1) * sizeof(long));
  for (long j = 0; j <= n; j++) above[j] = j;
  for (long i = 0; i < m; i++) {
    row[0] = i + 1;
    for (long j = 0; j < n; j++) {
      row[j + 1] = min(min(above[j] + (a[i] != b[j]), above[j + 1] + 1), row[j] + 1);
    }
    long* done = row;
    row = above;
    above = done;
  }
  long distance = above[n];
  free(above);
  free(row);
  return distance;
}

static long common_length(const char* a, long m, const char* b, long n) {
  int32_t(*table)[n + 1] = calloc(m + 1, sizeof *table);
  for (long i = 0; i < m; i++) {
    for (long j = 0; j < n; j++) {
      table[i + 1][j + 1] = a[i] == b[j] ? table[i][j] + 1 : max(table[i][j + 1], table[i + 1][j]);
    }
  }
  long length = table[m][n];
  free(table);
  return length;
}

static long knapsack(long items, long capacity) {
  long* best = calloc(capacity + 1, sizeof(long));
  for (long item = 0; item < items; item++) {
    long weight = 1 + below(500), worth = below(1000);
    for (long room = capacity; room >= weight; room--)
      best[room] = max(best[room], best[room - weight] + worth);
  }
  long worth = best[capacity];
  free(best);
  return worth;
}

int main(void) {
  long edits = 0, common = 0, packed = 0;
  for (int round = 0; round < 60; round++) {
    char a[1000], b[1200];
    fill_strand(a, sizeof a);
    fill_strand(b, sizeof b);
    edits += edit_distance(a, sizeof a, b, sizeof b);
    common += common_length(a, sizeof a, b, sizeof b);
    packed += knapsack(300, 10000);
  }
  printf("%ld %ld %ld\n", edits, common, packed);
}
