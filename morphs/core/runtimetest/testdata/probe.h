// The runtime as generated code sees it, and the scenarios that the probe can run.
#pragma once

#include <cstdint>
#include <cstring>

#include "morph/runtime.h"

extern "C" {
void* morph_alloc(int64_t);
void* morph_alloc_noscan(int64_t);
void* morph_alloc_record(int64_t);
void* morph_alloc_record_noscan(int64_t);
void morph_trap(int32_t, const char*, int32_t);
void morph_throw();
void morph_exit(int32_t);
void morph_set_site(int64_t);
int64_t* morph_thread_state();
const char* morph_arg(int64_t);
void morph_print_write(int32_t, const char*, int64_t, int8_t);
void morph_time_sleep(int64_t);
void* morph_task_start(void (*)(void*), void*);
void morph_task_join(void*);
void morph_task_join_all();
void morph_parallel_for(int64_t, int64_t, int8_t (*)(void*, int64_t, int64_t), void*);
void morph_lock();
void morph_unlock();
}

// A Scenario adds itself to the list in which morph_main looks up the program's argument.
struct Scenario {
  Scenario(const char* name, void (*run)()) : name(name), run(run), next(first) { first = this; }

  const char* name;
  void (*run)();
  const Scenario* next;
  static inline const Scenario* first = nullptr;
};

#define SCENARIO(name)                                \
  static void name();                                 \
  static const Scenario name##_scenario(#name, name); \
  static void name()

#define CHECK(condition) ((condition) ? void() : morph::fail("failed: " #condition))

inline void print(const char* text) { morph_print_write(1, text, std::strlen(text), true); }

// on_worker runs code on another thread: a task that is joined at once would run on this one.
inline void on_worker(void (*code)(void*)) {
  morph_task_start(code, nullptr);
  morph_task_join_all();
}
