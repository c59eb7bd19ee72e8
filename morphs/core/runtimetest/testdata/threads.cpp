// Tasks and parallel loops.
#include "morph/threads.h"

#include <atomic>

#include "probe.h"

namespace {

std::atomic<int64_t> counter;

void fibonacci(void* in_out) {
  int64_t& n = *static_cast<int64_t*>(in_out);
  if (n < 2) return;
  int64_t a = n - 1, b = n - 2;
  void* first = morph_task_start(fibonacci, &a);
  void* second = morph_task_start(fibonacci, &b);
  morph_task_join(first);
  morph_task_join(second);
  morph_task_join(first);
  n = a + b;
}

void nested_loops(void*) {
  morph::parallel_for(0, 50, [](int64_t lo, int64_t hi) {
    for (; lo < hi; lo++)
      morph::parallel_for(-20, 20, [](int64_t a, int64_t b) { counter += b - a; });
  });
}

void burn(int64_t steps) {
  uint64_t x = steps;
  for (int64_t i = 0; i < steps; i++) x = (x ^ x >> 7) * 0x9E3779B97F4A7C15;
  counter += x & 1;
}

}  // namespace

SCENARIO(many_tasks) {
  static int64_t total;
  const auto add = [](void*) {
    morph_lock();
    total++;
    morph_unlock();
  };
  for (int i = 0; i < 10'000; i++) morph_task_start(add, nullptr);
  morph_task_join_all();
  CHECK(total == 10'000);
}

SCENARIO(tasks_wait_for_each_other) {
  const auto meet = [](void*) {
    for (counter++; counter < 100;) morph_time_sleep(1);
  };
  for (int i = 0; i < 100; i++) morph_task_start(meet, nullptr);
  morph_task_join_all();
}

SCENARIO(tasks_start_tasks) {
  int64_t n = 18;
  fibonacci(&n);
  CHECK(n == 2584);
  on_worker([](void*) {
    morph_time_sleep(5);
    morph_task_start([](void*) { morph_time_sleep(5), counter++; }, nullptr);
  });
  CHECK(counter == 1);
}

SCENARIO(a_task_has_its_own_error_state) {
  morph_set_site(7);
  const auto task = [](void*) {
    CHECK(*morph_thread_state() == 0);
    morph_set_site(8);
  };
  for (int i = 0; i < 100; i++) morph_task_join(morph_task_start(task, nullptr));
  CHECK(*morph_thread_state() == 7);
}

SCENARIO(loops_cover_their_range_once) {
  for (int size = 0; size < 500; size++) {
    auto* visits = static_cast<int*>(morph_alloc_noscan(size * sizeof(int)));
    const int64_t start = INT64_MAX - size;
    morph::parallel_for(start, INT64_MAX, [&](int64_t lo, int64_t hi) {
      for (; lo < hi; lo++) visits[lo - start]++;
    });
    for (int i = 0; i < size; i++) CHECK(visits[i] == 1);
  }
  std::atomic<uint64_t> covered{0};
  morph::parallel_for(INT64_MIN, INT64_MAX, [&](uint64_t lo, uint64_t hi) { covered += hi - lo; });
  CHECK(covered == UINT64_MAX);
}

SCENARIO(loops_nest) {
  for (int i = 0; i < 5; i++) morph_task_start(nested_loops, nullptr);
  nested_loops(nullptr);
  morph_task_join_all();
  CHECK(counter == 6 * 50 * 40);
}

SCENARIO(chunks_below_a_failure_run) {
  const auto chunk = [](void*, int64_t lo, int64_t hi) -> int8_t {
    for (; lo < hi && lo < 5000; lo++) counter++;
    return lo < hi;
  };
  morph_parallel_for(0, INT64_MAX, chunk, nullptr);
  CHECK(counter == 5000);
}

SCENARIO(lines_are_indivisible) {
  morph::parallel_for(0, 20'000, [](int64_t lo, int64_t hi) {
    for (; lo < hi; lo++) print("one whole line");
  });
}

SCENARIO(even_loop) {
  morph::parallel_for(0, 1000, [](int64_t lo, int64_t hi) {
    for (; lo < hi; lo++) burn(300'000);
  });
}

SCENARIO(uneven_loop) {
  morph::parallel_for(0, 1000, [](int64_t lo, int64_t hi) {
    for (; lo < hi; lo++) burn(40'000'000 / (lo + 1));
  });
}

SCENARIO(many_small_loops) {
  for (int i = 0; i < 3000; i++) {
    morph::parallel_for(0, 100, [](int64_t lo, int64_t hi) { burn((hi - lo) * 1000); });
  }
}
