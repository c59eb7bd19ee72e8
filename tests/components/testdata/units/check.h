// The checks of the runtime's parts. They are linked into App.mx, and run once its script has.
#include <cstdio>

#include "logic/values.h"

namespace morph::ui {
namespace {

struct Case {
  explicit Case(void (*body)()) : run(body), next(first) { first = this; }

  static inline Case* first;
  static inline int checks, failures;
  void (*run)();
  Case* next;
};

void check(bool holds, const char* name, const char* condition) {
  Case::checks++;
  Case::failures += !holds;
  if (!holds) std::fprintf(stderr, "%s: not so: %s\n", name, condition);
}

bool near(float a, float b) { return a - b < 1e-3f && b - a < 1e-3f; }

}  // namespace

extern "C" int32_t __real_morph_ui_app_run(Value root);
extern "C" int32_t __wrap_morph_ui_app_run(Value root) {
  const int32_t status = __real_morph_ui_app_run(root);
  for (const Case* c = Case::first; c; c = c->next) c->run();
  std::printf("%d checks\n", Case::checks);
  return status || Case::failures;
}

}  // namespace morph::ui

#define CHECK(...) check(__VA_ARGS__, __func__, #__VA_ARGS__)
#define CASE(name)        \
  void name();            \
  Case name##_case(name); \
  void name()
