// Breadth-first search and Dijkstra's algorithm on a random graph: queues, a heap and scattered
// loads.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static long below(long n) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % n;
}

enum { kNodes = 30000 };
static const long kFar = 1L << 60;

// A node with a cost: that of an edge to it, or of a whole route.
typedef struct {
  long node, cost;
} Step;

typedef struct {
  Step* items;
  long length, room;
} Steps;

static void append(Steps* list, Step step) {
  if (list->length == list->room) {
    list->room = list->room ? list->room * 2 : 4;
    list->items = realloc(list->items, list->room * sizeof(Step));
  }
  list->items[list->length++] = step;
}

static void push(Steps* heap, Step step) {
  append(heap, step);
  Step* items = heap->items;
  long at = heap->length - 1;
  for (; at > 0 && items[(at - 1) / 2].cost > step.cost; at = (at - 1) / 2)
    items[at] = items[(at - 1) / 2];
  items[at] = step;
}

static Step pop(Steps* heap) {
  Step* items = heap->items;
  long length = --heap->length, at = 0;
  Step top = items[0], last = items[length];
  for (long child = 1; child < length; child = 2 * at + 1) {
    if (child + 1 < length && items[child + 1].cost < items[child].cost) child++;
    if (items[child].cost >= last.cost) break;
    items[at] = items[child];
    at = child;
  }
  items[at] = last;
  return top;
}

static void reset(long* distances, long start) {
  for (long i = 0; i < kNodes; i++) distances[i] = kFar;
  distances[start] = 0;
}

static void hops(const Steps* graph, long start, long* depth) {
  static long queue[kNodes];
  reset(depth, start);
  queue[0] = start;
  for (long head = 0, tail = 1; head < tail; head++) {
    const long node = queue[head];
    const Steps edges = graph[node];
    for (long i = 0; i < edges.length; i++) {
      long next = edges.items[i].node;
      if (depth[next] != kFar) continue;
      depth[next] = depth[node] + 1;
      queue[tail++] = next;
    }
  }
}

static void cheapest(const Steps* graph, long start, long* best) {
  reset(best, start);
  Steps open = {0};
  push(&open, (Step){start, 0});
  while (open.length > 0) {
    Step here = pop(&open);
    if (here.cost > best[here.node]) continue;
    const Steps edges = graph[here.node];
    for (long i = 0; i < edges.length; i++) {
      Step next = {edges.items[i].node, here.cost + edges.items[i].cost};
      if (next.cost >= best[next.node]) continue;
      best[next.node] = next.cost;
      push(&open, next);
    }
  }
  free(open.items);
}

static long total(const long* distances) {
  long sum = 0;
  for (long i = 0; i < kNodes; i++) {
    if (distances[i] != kFar) sum += distances[i];
  }
  return sum;
}

int main(void) {
  static Steps graph[kNodes];
  static long distances[kNodes];
  for (long i = 0; i < 5 * kNodes; i++) {
    long from = below(kNodes), to = below(kNodes), cost = 1 + below(1000);
    append(&graph[from], (Step){to, cost});
  }
  long all_hops = 0, all_costs = 0;
  for (long start = 0; start < 40; start++) {
    hops(graph, start, distances);
    all_hops += total(distances);
    cheapest(graph, start, distances);
    all_costs += total(distances);
  }
  printf("%ld %ld\n", all_hops, all_costs);
}
