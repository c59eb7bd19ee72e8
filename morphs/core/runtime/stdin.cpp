// The `stdin` family: standard input, line by line.
#include "morph/internal/stdin.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstring>

#include "morph/internal/clock.h"
#include "morph/internal/lock.h"

namespace morph::internal {
namespace {

constexpr size_t kLeastRoom = size_t{32} << 10;

enum class Fill { kMore, kEnd, kTimeout };

bool wait_for_input(int64_t deadline) {
  for (;;) {
    const int64_t left = deadline - nanoseconds();
    const int64_t milliseconds = left <= 0 ? 0 : left / kMillisecond + 1;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    const int ready = poll(&input, 1, milliseconds < INT_MAX ? milliseconds : INT_MAX);
    if (ready > 0 || (ready < 0 && errno != EINTR)) return true;  // `read` meets any error too
    if (ready == 0 && left <= 0) return false;
  }
}

class LineBuffer {
 public:
  bool next(int64_t deadline, String* line) {
    while (!take_whole_line(line)) {
      const Fill result = fill(deadline);
      if (result == Fill::kMore) continue;
      if (result == Fill::kTimeout || start_ == end_) return false;
      *line = copy_string(data_ + start_, end_ - start_);
      start_ = searched_ = end_;
      break;
    }
    return true;
  }

 private:
  bool take_whole_line(String* line) {
    if (searched_ == end_) return false;
    const auto* newline =
        static_cast<char*>(std::memchr(data_ + searched_, '\n', end_ - searched_));
    searched_ = newline ? newline + 1 - data_ : end_;
    if (!newline) return false;
    size_t size = searched_ - 1 - start_;
    if (size != 0 && newline[-1] == '\r') size--;
    *line = copy_string(data_ + start_, size);
    start_ = searched_;
    return true;
  }

  // Input that cannot be read has ended.
  Fill fill(int64_t deadline) {
    make_room();
    flush_output();
    for (;;) {
      if (!wait_for_input(deadline)) return Fill::kTimeout;
      const ssize_t count = read(STDIN_FILENO, data_ + end_, capacity_ - end_);
      if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
      if (count <= 0) return Fill::kEnd;
      end_ += count;
      return Fill::kMore;
    }
  }

  void make_room() {
    if (capacity_ - end_ >= kLeastRoom) return;
    const size_t unread = end_ - start_;
    char* target = data_;
    if (capacity_ < 2 * unread + kLeastRoom) {
      capacity_ = 2 * (unread + kLeastRoom);
      target = static_cast<char*>(allocate_bytes(capacity_));
    }
    if (unread != 0) std::memmove(target, data_ + start_, unread);
    data_ = target;
    start_ = 0;
    searched_ = end_ = unread;
  }

  // The unread bytes are start_ to end_, and those before searched_ hold no newline.
  char* data_ = nullptr;
  size_t start_ = 0, searched_ = 0, end_ = 0, capacity_ = 0;
};

Mutex mutex;
LineBuffer buffer;

}  // namespace

bool read_line(int64_t timeout_ms, String* line) {
  const int64_t deadline = timeout_ms < 0 ? INT64_MAX : deadline_after(timeout_ms);
  const Locked locked(mutex);
  return buffer.next(deadline, line);
}

}  // namespace morph::internal

extern "C" int8_t morph_stdin_line(morph::String* line) {
  return morph::internal::read_line(morph::internal::kNoTimeout, line);
}
