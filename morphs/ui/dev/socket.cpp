// The socket to morphc. sdk/lang/reload.go describes what passes over it.
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>

#include "dev.h"
#include "host/host.h"

namespace morph::ui {
namespace {

constexpr int kSocket = 3;

struct Inbox {
  std::mutex lock;
  std::condition_variable filled;
  std::deque<Update> updates;
};
Inbox& inbox = *new Inbox();

void receive(void* to, size_t size) {
  for (char* at = static_cast<char*>(to); size > 0;) {
    const ssize_t got = read(kSocket, at, size);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) _exit(0);  // not by way of the main thread, which may be in an endless loop
    at += got;
    size -= got;
  }
}

uint32_t receive_size() {
  uint32_t size;
  receive(&size, sizeof size);
  return size;
}

void receive_updates() {
  for (;;) {
    Update update;
    const std::initializer_list<std::string*> fields = {
        &update.logic_id, &update.logic_path, &update.native_path, &update.plan, &update.types};
    if (receive_size() != fields.size()) fail("morphc has sent something that is no update");
    for (std::string* field : fields) {
      field->resize(receive_size());
      receive(field->data(), field->size());
    }
    const std::lock_guard hold(inbox.lock);
    inbox.updates.push_back(std::move(update));
    inbox.filled.notify_one();
    wake_host();
  }
}

}  // namespace

void listen() {
  fcntl(kSocket, F_SETFD, FD_CLOEXEC);  // it is not for the programs that the app starts
  std::thread(receive_updates).detach();
}

bool take_update(Update& update, bool wait) {
  std::unique_lock hold(inbox.lock);
  if (wait) inbox.filled.wait(hold, [] { return !inbox.updates.empty(); });
  if (inbox.updates.empty()) return false;
  update = std::move(inbox.updates.front());
  inbox.updates.pop_front();
  return true;
}

void answer(bool taken) {
  flush_output();
  const char byte = taken ? 0 : 1;
  send(kSocket, &byte, 1, MSG_NOSIGNAL);  // if morphc has gone, the other thread finds out
}

void note(Str text) {
  flush_output();
  std::fprintf(stderr, "note: %s\n", text.c_str());
}

}  // namespace morph::ui
