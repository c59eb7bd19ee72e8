// How much memory the program may use before the system would kill it.
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstring>

#include "morph/internal/thread.h"

namespace morph::internal {
namespace {

// lower_to_groups lowers `limit` to that of a control group and each of its ancestors.
// A group without a limit has no such file, or has "max" in it.
void lower_to_groups(size_t& limit, const char* mount, char* group, const char* setting) {
  for (;;) {
    char path[2 * PATH_MAX];
    std::snprintf(path, sizeof path, "%s%s/%s", mount, group, setting);
    if (std::FILE* file = std::fopen(path, "re")) {
      size_t bytes;
      if (std::fscanf(file, "%zu", &bytes) == 1 && bytes < limit) limit = bytes;
      std::fclose(file);
    }
    char* slash = std::strrchr(group, '/');
    if (!slash) return;
    *slash = '\0';
  }
}

}  // namespace

size_t memory_limit() {
  size_t limit = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  std::FILE* groups = std::fopen("/proc/self/cgroup", "re");
  if (!groups) return limit;

  // A line is "0::GROUP" in version 2, and "N:memory:GROUP" in version 1.
  for (char line[PATH_MAX]; std::fgets(line, sizeof line, groups);) {
    line[std::strcspn(line, "\n")] = '\0';
    if (std::strncmp(line, "0::", 3) == 0) {
      lower_to_groups(limit, "/sys/fs/cgroup", line + 3, "memory.max");
    } else if (char* memory = std::strstr(line, ":memory:")) {
      lower_to_groups(limit, "/sys/fs/cgroup/memory", memory + 8, "memory.limit_in_bytes");
    }
  }
  std::fclose(groups);
  return limit;
}

}  // namespace morph::internal
