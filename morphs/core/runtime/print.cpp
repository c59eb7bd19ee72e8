// The `print` family.
#include <cstdio>

#include "morph/internal/stop.h"
#include "morph/internal/thread.h"

namespace {

constexpr int32_t kStandardError = 2;

bool put(std::FILE* stream, const char* text, size_t size, bool newline) {
  if (size != 0 && fwrite_unlocked(text, 1, size, stream) != size) return false;
  return !newline || putc_unlocked('\n', stream) != EOF;
}

// There is nowhere to report a failure of standard error.
void put_error(const char* text, size_t size, bool newline) {
  morph::flush_output();
  flockfile(stderr);
  put(stderr, text, size, newline);
  funlockfile(stderr);
}

}  // namespace

extern "C" void morph_print_write(int32_t stream, const char* text, int64_t size, int8_t newline) {
  using namespace morph::internal;
  // One lock serves both streams, which often lead to one file.
  const bool lock = threaded;
  if (lock) flockfile(stdout);
  if (stream == kStandardError) {
    put_error(text, size, newline);
  } else if (!put(stdout, text, size, newline)) {
    output_failed();
  }
  if (lock) funlockfile(stdout);
}
