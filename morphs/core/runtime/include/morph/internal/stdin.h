// The one buffer through which standard input is read.
#pragma once

#include <cstdint>

#include "morph/runtime.h"

namespace morph::internal {

constexpr int64_t kNoTimeout = -1;

// read_line gives a collected copy of the next line, without its LF or CRLF. It returns false at
// the end of input, or after `timeout_ms` unless that is negative; a partial line then stays.
bool read_line(int64_t timeout_ms, String* line);

}  // namespace morph::internal
