// The start of an app: its plan, its command line, and its first mount.
#include <cstdio>
#include <cstdlib>

#include "host/host.h"
#include "logic/view.h"
#include "morph/artifact.h"
#include "tree/document.h"

extern "C" {
int64_t morph_arg_count();
const char* morph_arg(int64_t index);
}

namespace morph::ui {
namespace {

bool headless;
Str script;

}  // namespace

extern "C" {

void morph_ui_plan_load(const Datum* plan) {
  open_document(*load_plan({plan->text, static_cast<int>(plan->count)}));
}

// It returns 1 in headless mode. Other arguments are the app's own.
int32_t morph_ui_app_open() {
  headless = morph_arg_count() > 0 && Str(morph_arg(0)) == "--headless";
  if (!headless) return 0;
  if (morph_arg_count() < 2) {
    std::fputs("error: --headless needs the name of a script\n", stderr);
    std::exit(2);
  }
  script = read_script(morph_arg(1));
  std::fputs("> start\n", stdout);
  return 1;
}

int32_t morph_ui_app_run(Value root) {
  Vec<Node*> members;
  members.push(&mount_root(root)->group());
  set_members(*document.html, members);
  return headless ? run_headless(script) : run_in_window();
}

}  // extern "C"
}  // namespace morph::ui
