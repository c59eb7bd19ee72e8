// The `io` family: prompting for a value. Every symbol takes the prompt, the options, the timeout
// and the fallback, which is the zero value if the program gave none.
#include <unistd.h>

#include "morph/internal/answer.h"
#include "morph/internal/echo.h"
#include "morph/internal/lock.h"
#include "morph/internal/stdin.h"

extern "C" void morph_print_write(int32_t stream, const char* text, int64_t size, int8_t newline);

using morph::String;
using namespace morph::internal;

namespace {

enum Option : int32_t { kHasDefault = 1, kSecret = 2 };

// One thread at a time has a prompt waiting for its answer.
Mutex mutex;

struct Question {
  String prompt;
  int32_t options;
  int64_t timeout_ms;

  bool has_default() const { return options & kHasDefault; }

  bool ask(String* line) const {
    const Locked locked(mutex);
    const HiddenEcho echo(options & kSecret);  // before the prompt invites typing
    morph_print_write(1, prompt.data, prompt.size, false);
    morph::flush_output();
    return read_line(timeout_ms, line);
  }
};

// read_value asks until it has an answer in range: once, or twice if a person is typing.
template <class T, class Parse>
T read_value(const Question& question, T fallback, T low, T high, Parse parse) {
  if (low > high) morph::raise("ArgumentError", "invalid argument");
  for (bool retried = false;; retried = true) {
    String line;
    if (!question.ask(&line)) return fallback;
    const std::string_view text = trim({line.data, static_cast<size_t>(line.size)});
    if (text.empty() && question.has_default()) return fallback;

    const std::optional<T> value = parse(text);
    if (value && !(*value < low) && !(*value > high)) return *value;
    if (!retried && isatty(STDIN_FILENO)) continue;
    if (!value || question.has_default()) return fallback;
    return *value < low ? low : high;
  }
}

}  // namespace

extern "C" {

int64_t morph_io_read_int(const char* prompt, int64_t size, int32_t options, int64_t timeout_ms,
                          int64_t fallback, int64_t low, int64_t high) {
  return read_value({{prompt, size}, options, timeout_ms}, fallback, low, high, parse_int);
}

float morph_io_read_float(const char* prompt, int64_t size, int32_t options, int64_t timeout_ms,
                          float fallback, float low, float high) {
  return read_value({{prompt, size}, options, timeout_ms}, fallback, low, high, parse_float);
}

double morph_io_read_double(const char* prompt, int64_t size, int32_t options, int64_t timeout_ms,
                            double fallback, double low, double high) {
  return read_value({{prompt, size}, options, timeout_ms}, fallback, low, high, parse_double);
}

int8_t morph_io_read_bool(const char* prompt, int64_t size, int32_t options, int64_t timeout_ms,
                          int8_t fallback) {
  return read_value({{prompt, size}, options, timeout_ms}, fallback != 0, false, true, parse_bool);
}

int32_t morph_io_read_enum(const char* prompt, int64_t size, int32_t options, int64_t timeout_ms,
                           int32_t fallback, const char* members, int64_t members_size) {
  const auto parse = [&](std::string_view text) {
    return parse_enum(text, {members, static_cast<size_t>(members_size)});
  };
  return read_value({{prompt, size}, options, timeout_ms}, fallback, 0, INT32_MAX, parse);
}

void morph_io_read_string(String* result, const char* prompt, int64_t size, int32_t options,
                          int64_t timeout_ms, const char* fallback, int64_t fallback_size) {
  const Question question{{prompt, size}, options, timeout_ms};
  if (!question.ask(result) || result->size == 0) *result = {fallback, fallback_size};
}

}  // extern "C"
