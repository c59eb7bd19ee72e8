// Allocation and collection.
#include <atomic>
#include <cstdlib>
#include <initializer_list>

#include "morph/threads.h"
#include "probe.h"

namespace {

struct Node {
  Node *left, *right;
};

Node* build(int depth) {
  auto* node = static_cast<Node*>(morph_alloc_record(sizeof(Node)));
  CHECK(!node->left && !node->right);
  if (depth > 0) *node = {build(depth - 1), build(depth - 1)};
  return node;
}

int count(const Node* node) { return node->left ? 1 + count(node->left) + count(node->right) : 1; }

bool filled_with(const char* bytes, int size, char value) {
  return bytes[0] == value && std::memcmp(bytes, bytes + 1, size - 1) == 0;
}

// Objects of every size and kind are kept by an address inside them, or just past an array.
void churn(int rounds, int step) {
  constexpr int kKept = 1200;
  struct Kept {
    int size;
    char* last;
  };
  auto* kept = static_cast<Kept*>(morph_alloc(kKept * sizeof(Kept)));
  for (int i = 0; i < rounds * kKept; i++) {
    const int slot = i < kKept ? i : i % (kKept / 2) * 2, size = (i + i / kKept) % 700 * step + 1;
    const bool record = size <= 64 && i % 3 == 0, scanned = i % 5 < 2;
    const auto allocate = record ? (scanned ? morph_alloc_record : morph_alloc_record_noscan)
                                 : (scanned ? morph_alloc : morph_alloc_noscan);
    char* bytes = static_cast<char*>(allocate(size));
    CHECK(filled_with(bytes, size, 0));
    std::memset(bytes, slot | 1, size);
    kept[slot] = {size - record, bytes + size - record};
  }
  for (int slot = 0; slot < kKept; slot++) {
    const auto [size, last] = kept[slot];
    CHECK(size == 0 || filled_with(last - size, size, static_cast<char>(slot | 1)));
  }
}

void trees(int rounds) {
  const Node* kept = build(14);
  for (int i = 0; i < rounds; i++) CHECK(count(build(10)) == 2047);
  CHECK(count(kept) == 32767);
}

}  // namespace

SCENARIO(live_objects_survive) {
  churn(200, 1);
  churn(20, 8);
  trees(2000);
}

SCENARIO(live_objects_survive_on_threads) {
  for (int i = 0; i < 4; i++) morph_task_start([](void*) { live_objects_survive(); }, nullptr);
  morph_task_join_all();
}

SCENARIO(records_are_exact) {
  const auto a = reinterpret_cast<intptr_t>(morph_alloc_record(16));
  const auto b = reinterpret_cast<intptr_t>(morph_alloc_record(16));
  CHECK(std::abs(a - b) == 16);
}

SCENARIO(rows_share_blocks) {
  for (const int size : {2048, 2720, 4096, 5456}) {
    const auto first = reinterpret_cast<intptr_t>(morph_alloc_noscan(size));
    morph_alloc_noscan(size);
    const auto third = reinterpret_cast<intptr_t>(morph_alloc_noscan(size));
    CHECK(third - first >= 2 * size && third + size - first < (size < 4096 ? 8192 : 16384));
  }
}

SCENARIO(absurd_size) {
  print("before");
  morph_alloc_noscan(INT64_MAX);
}

SCENARIO(negative_size) {
  print("before");
  morph_alloc(-8);
}

SCENARIO(endless_growth) {
  print("before");
  for (Node* list = nullptr;;) list = new (morph_alloc(200)) Node{list, nullptr};
}

SCENARIO(native_bytes_bring_collections) {
  static std::atomic<int> alive;
  struct Buffer {
    Buffer() { alive++; }
    ~Buffer() { alive--; }
  };
  for (int i = 0; i < 1000; i++) {
    morph::make_handle<Buffer>(size_t{8} << 20);
    CHECK(alive < 50);
  }
}

SCENARIO(handles_are_finalized_once) {
  static int finalized;
  struct Buffer {
    ~Buffer() { finalized++; }
  };
  for (int i = 1; i <= 1000; i++) {
    morph::finalize_now(morph::make_handle<Buffer>(size_t{64} << 20));
    morph::allocate_bytes(1 << 16);
    CHECK(finalized == i);
  }
}

SCENARIO(ten_gigabytes_of_garbage) {
  for (int64_t total = 0, i = 0; total < 10'000'000'000; i++) {
    const int64_t size = i % 1024 == 0 ? 20'000 : 16 + i % 8 * 16;
    (i % 2 ? morph_alloc : morph_alloc_noscan)(size);
    total += size;
  }
}

SCENARIO(binary_trees) {
  const Node* kept = build(18);
  for (int depth = 4; depth <= 18; depth += 4) {
    for (int i = 0; i < 1 << (22 - depth); i++) CHECK(count(build(depth)) == (2 << depth) - 1);
  }
  CHECK(count(kept) == (2 << 18) - 1);
}
