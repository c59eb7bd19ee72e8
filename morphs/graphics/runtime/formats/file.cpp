#include "file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace morph::graphics {
namespace {

constexpr off_t kLargestFile = off_t{1} << 30;

struct Descriptor {
  int number;
  ~Descriptor() {
    if (number >= 0) close(number);
  }
};

}  // namespace

std::string read_file(std::string_view path) {
  if (path.find('\0') != path.npos) throw BadFile{std::strerror(ENOENT)};
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const Descriptor file{open(std::string(path).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  struct stat status;
  if (file.number < 0 || fstat(file.number, &status) != 0) throw BadFile{std::strerror(errno)};
  if (!S_ISREG(status.st_mode)) throw BadFile{"not a regular file"};
  if (status.st_size > kLargestFile) throw BadFile{"larger than 1 GiB"};
  if (status.st_size == 0) throw BadFile{"the file is empty"};
  std::string bytes(status.st_size, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = read(file.number, &bytes[done], bytes.size() - done);
    if (count == 0) throw BadFile{"the file shrank while it was read"};
    if (count < 0 && errno != EINTR) throw BadFile{std::strerror(errno)};
    if (count > 0) done += count;
  }
  return bytes;
}

}  // namespace morph::graphics
