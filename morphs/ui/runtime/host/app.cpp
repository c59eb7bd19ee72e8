// The start of an app: its plan, its command line, and its first mount.
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "host/host.h"
#include "input/events.h"
#include "logic/view.h"
#include "morph/artifact.h"
#include "tree/document.h"

extern "C" {
int64_t morph_arg_count();
const char* morph_arg(int64_t index);
}

namespace morph::ui {
namespace {

std::atomic<Host*> host;
Vec<void (*)()> guests;

}  // namespace

Host& open_host() {
  if (!host) host = &open_window();
  return *host;
}

void mount_app(Value root) {
  Vec<Node*> members;
  members.push(&mount_root(root)->group());
  set_members(*document.html, members);
}

void add_guest(void (*serve)()) { guests.push(serve); }

void serve_guests() {
  for (int i = 0; i < guests.size(); i++) guests[i]();
  if (!guests.empty()) settle();
}

// A host serves the guests before it first waits, so nothing is lost while there is none.
void wake_host() {
  if (Host* open = host) open->wake();
}

extern "C" {

void morph_ui_plan_load(const Datum* plan) {
  open_document(*load_plan({plan->text, static_cast<int>(plan->count)}));
}

// It returns 1 in headless mode. Other arguments are the app's own.
int32_t morph_ui_app_open() {
  if (morph_arg_count() == 0 || Str(morph_arg(0)) != "--headless") return 0;
  if (morph_arg_count() < 2) {
    std::fputs("error: --headless needs the name of a script\n", stderr);
    std::exit(2);
  }
  host = &open_headless(morph_arg(1));
  std::fputs("> start\n", stdout);
  return 1;
}

int32_t morph_ui_app_run(Value root) {
  mount_app(root);
  return open_host().run();
}

}  // extern "C"
}  // namespace morph::ui
