// The `file` family: whole files, by path.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "morph/runtime.h"

namespace {

enum Status : int32_t { kOk, kNotFound, kPermission, kIsFolder, kNoSpace, kOther };

Status last_error() {
  switch (errno) {
    case ENOENT:
    case ENOTDIR:
      return kNotFound;
    case EACCES:
    case EPERM:
    case EROFS:
      return kPermission;
    case EISDIR:
      return kIsFolder;
    case ENOSPC:
    case EDQUOT:
      return kNoSpace;
    default:
      return kOther;
  }
}

// c_path terminates a path. One with a NUL in it becomes "", which names no file.
const char* c_path(const char* path, int64_t size) {
  if (size == 0 || std::memchr(path, '\0', size)) return "";
  return static_cast<char*>(std::memcpy(morph::allocate_bytes(size + 1), path, size));
}

// retry repeats a system call that a signal, such as the collector's, has interrupted.
template <class Call>
auto retry(Call call) {
  for (;;) {
    const auto result = call();
    if (result >= 0 || errno != EINTR) return result;
  }
}

int open_file(const char* path, int64_t size, int flags) {
  const char* name = c_path(path, size);
  return retry([&] { return open(name, flags | O_CLOEXEC, 0666); });
}

Status read_all(int file, morph::String* text) {
  // The size is only a hint: a pipe has none, and a file can grow. The extra byte meets the end.
  struct stat info;
  if (fstat(file, &info) != 0) return last_error();
  size_t capacity = static_cast<size_t>(info.st_size) + 1, size = 0;
  char* data = static_cast<char*>(morph::allocate_bytes(capacity));
  for (;;) {
    const ssize_t count = retry([&] { return read(file, data + size, capacity - size); });
    if (count < 0) return last_error();
    if (count == 0) break;
    size += count;
    if (size == capacity) {
      capacity = 2 * capacity + 4096;
      data = static_cast<char*>(std::memcpy(morph::allocate_bytes(capacity), data, size));
    }
  }
  *text = {data, static_cast<int64_t>(size)};
  return kOk;
}

Status write_all(int file, const char* data, int64_t size) {
  for (int64_t done = 0; done < size;) {
    const ssize_t count = retry([&] { return write(file, data + done, size - done); });
    if (count < 0) return last_error();
    done += count;
  }
  return kOk;
}

}  // namespace

extern "C" int32_t morph_file_read(const char* path, int64_t path_size, morph::String* text) {
  const int file = open_file(path, path_size, O_RDONLY);
  if (file < 0) return last_error();
  const Status status = read_all(file, text);
  close(file);
  return status;
}

extern "C" int32_t morph_file_write(const char* path, int64_t path_size, const char* data,
                                    int64_t size, int8_t append) {
  morph::flush_output();  // the path may be /dev/stdout
  const int file = open_file(path, path_size, O_WRONLY | O_CREAT | (append ? O_APPEND : O_TRUNC));
  if (file < 0) return last_error();
  const Status status = write_all(file, data, size);
  return close(file) != 0 && status == kOk ? last_error() : status;
}

extern "C" int8_t morph_file_exists(const char* path, int64_t size) {
  return access(c_path(path, size), F_OK) == 0;
}

extern "C" int32_t morph_file_delete(const char* path, int64_t size) {
  return unlink(c_path(path, size)) == 0 ? kOk : last_error();
}
