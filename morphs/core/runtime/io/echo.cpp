#include "morph/internal/echo.h"

#include <signal.h>
#include <termios.h>
#include <unistd.h>

#include "morph/internal/stop.h"

namespace morph::internal {
namespace {

// The signals by which a person ends a program, and the one that resumes it after Ctrl-Z, when the
// shell will have turned the echo on.
constexpr int kSignals[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGCONT};

struct sigaction previous_actions[NSIG];
termios shown;

void show() { tcsetattr(STDIN_FILENO, TCSANOW, &shown); }

void hide() {
  termios hidden = shown;
  hidden.c_lflag = (hidden.c_lflag & ~ECHO) | ECHONL;
  tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
}

void on_signal(int signal) {
  if (signal == SIGCONT) return hide();
  show();
  sigaction(signal, &previous_actions[signal], nullptr);
  ::raise(signal);
}

}  // namespace

HiddenEcho::HiddenEcho(bool wanted) : hidden_(wanted && tcgetattr(STDIN_FILENO, &shown) == 0) {
  if (!hidden_) return;
  struct sigaction action = {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : kSignals) {
    sigaction(signal, nullptr, &previous_actions[signal]);
    if (previous_actions[signal].sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  before_stop = show;
  hide();
}

HiddenEcho::~HiddenEcho() {
  if (!hidden_) return;
  show();
  before_stop = nullptr;
  for (const int signal : kSignals) sigaction(signal, &previous_actions[signal], nullptr);
}

}  // namespace morph::internal
