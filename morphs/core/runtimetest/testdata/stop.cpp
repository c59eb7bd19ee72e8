// Starting, printing and stopping.
#include <csignal>
#include <cstdio>

#include "probe.h"

extern "C" int32_t morph_main() {
  for (const Scenario* scenario = Scenario::first; scenario; scenario = scenario->next) {
    if (std::strcmp(scenario->name, morph_arg(0)) == 0) {
      scenario->run();
      return 0x100;
    }
  }
  morph::fail("no such scenario");
}

static void descend(int64_t depth, bool allocate) {
  volatile char frame[400];
  frame[0] = allocate && morph_alloc(64);
  if (depth != 0) descend(depth - 1, allocate);
  frame[1] = frame[0];
}

SCENARIO(nothing) {}

SCENARIO(trap) {
  print("before");
  morph_trap(1, "a.mx", 7);
}

SCENARIO(trap_without_place) { morph_trap(0, nullptr, 0); }

SCENARIO(uncaught) { morph_throw(); }

SCENARIO(uncaught_raised) {
  print("before");
  morph::raise("ArgumentError", "invalid argument");
}

SCENARIO(exit_from_task) {
  print("before");
  on_worker([](void*) { morph_exit(259); });
}

SCENARIO(mixed_with_c) {
  print("a");
  std::puts("b");
  print("c");
}

SCENARIO(endless_output) {
  for (;;) print("y");
}

SCENARIO(endless_output_ignoring_sigpipe) {
  std::signal(SIGPIPE, SIG_IGN);
  endless_output();
}

SCENARIO(deep) {
  descend(10'000, true);
  on_worker([](void*) { descend(10'000, true); });
}

SCENARIO(overflow) {
  print("before");
  descend(-1, false);
}

SCENARIO(overflow_allocating) {
  print("before");
  descend(-1, true);
}

SCENARIO(overflow_in_task) {
  print("before");
  morph_task_start(
      [](void*) {
        for (;;) morph_alloc(64);
      },
      nullptr);
  on_worker([](void*) { descend(-1, true); });
}

SCENARIO(wild_fault) {
  print("before");
  volatile uintptr_t address = 4096;
  *reinterpret_cast<volatile int*>(address) = 1;
}
