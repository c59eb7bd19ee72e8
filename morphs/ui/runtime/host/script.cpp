#include "host/script.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "host/host.h"

namespace morph::ui {

Script::Script(const char* path)
    : path_(path),
      file_(Str(path) == "-" ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC)),
      alarm_(eventfd(0, EFD_CLOEXEC)) {
  if (file_ < 0 || alarm_ < 0) fail_to_read();
  while (file_ > STDIN_FILENO) read_more();
}

void Script::fail_to_read() const {
  std::fprintf(stderr, "error: cannot read %s: %s\n", path_, std::strerror(errno));
  std::exit(kBadScript);
}

// It asks for as much as it has, so that a long script is copied only a few times.
void Script::read_more() {
  const int room = unread_.size + 4096;
  char* text = static_cast<char*>(allocate_bytes(unread_.size + room));
  std::memcpy(text, unread_.data, unread_.size);
  const ssize_t got = read(file_, text + unread_.size, room);
  if (got < 0 && errno != EINTR) fail_to_read();
  if (got == 0) file_ = -1;
  if (got > 0) unread_ = {text, unread_.size + static_cast<int>(got)};
}

bool Script::next_line(Str& line) {
  int end = 0;
  for (;;) {
    while (end < unread_.size && unread_[end] != '\n') end++;
    if (end < unread_.size || file_ < 0) break;
    serve_guests();
    if (poll_with(file_, -1)) read_more();
  }
  if (unread_.empty()) return false;
  constexpr Str kByteOrderMark = "\xEF\xBB\xBF";
  int start = line_++ == 0 && unread_.starts_with(kByteOrderMark) ? kByteOrderMark.size : 0;
  line = unread_;
  unread_ = unread_.from(end + (end < unread_.size));
  while (start < end && is_space(line[start])) start++;
  while (end > start && is_space(line[end - 1])) end--;
  line = line.slice(start, end);
  return true;
}

bool Script::poll_with(int file, int millis) {
  flush_output();
  pollfd files[] = {{alarm_, POLLIN, 0}, {file, POLLIN, 0}};
  if (poll(files, 2, millis) <= 0) return false;
  if (eventfd_t count; files[0].revents) eventfd_read(alarm_, &count);
  return files[1].revents;
}

void Script::wake() { eventfd_write(alarm_, 1); }

}  // namespace morph::ui
