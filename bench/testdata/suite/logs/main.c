// Reading a web server's log: splitting, searching, parsing and building strings.
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long below(long n) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % n;
}

static const char* kWords[] = {"api", "users",  "Orders", "static",
                               "img", "search", "Cart",   "admin"};

enum { kLines = 20000, kLongestLine = 64 };

static char* make_log(void) {
  char *log = malloc(kLines * kLongestLine), *end = log;
  for (int i = 0; i < kLines; i++) {
    char path[kLongestLine], *at = path;
    for (long k = 1 + below(4); k > 0; k--) at += sprintf(at, "/%s", kWords[below(8)]);
    long host = below(256), status = 200 + 100 * below(4), size = below(100000);
    end += sprintf(end, "%s10.0.0.%ld GET %s %ld %ld", i ? "\n" : "", host, path, status, size);
  }
  return log;
}

static char* append_failure(char* end, const char* host, const char* path) {
  end = stpcpy(end, host);
  *end++ = '=';
  for (; *path; path++) {
    if (*path == '/')
      end = stpcpy(end, "::");
    else
      *end++ = tolower(*path);
  }
  return end;
}

int main(void) {
  const char* log = make_log();
  char* failures = malloc(kLines * kLongestLine);
  long bytes = 0, guarded = 0;
  uint32_t hash = 0;
  for (int round = 0; round < 100; round++) {
    char *copy = strdup(log), *rest = copy, *end = failures;
    while (rest) {
      char *line = strsep(&rest, "\n"), *fields[5];
      for (int i = 0; i < 5; i++) fields[i] = strsep(&line, " ");
      const char* path = fields[2];
      bytes += atol(fields[4]);
      if (strncmp(path, "/api", 4) == 0 || strstr(path, "admin")) guarded++;
      if (atol(fields[3]) == 500) {
        if (end > failures) *end++ = ',';
        end = append_failure(end, fields[0], path);
      }
    }
    for (const char* c = failures; c < end; c++) hash = hash * 31 + *c;
    free(copy);
  }
  printf("%ld %ld %u\n", bytes, guarded, hash);
}
