// Ending the program. Standard output is C's `stdout`, so that what a program prints and what the
// C functions it calls print stay in order.
#pragma once

#include <atomic>

namespace morph::internal {

// A function to call before the program ends, perhaps from a signal handler; or null.
inline std::atomic<void (*)()> before_stop{nullptr};

// stop flushes the output and ends the program at once, from any thread.
[[noreturn]] void stop(int status);

// output_failed ends the program after a write to standard output has set errno.
[[noreturn]] void output_failed();

// prepare_to_crash is the part of `stop` that is worth trying in the handler of a fault.
void prepare_to_crash();

}  // namespace morph::internal
