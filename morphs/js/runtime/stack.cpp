// Where a JavaScript program's stack ends.
#include <cstdint>

namespace {

// Enough for many times the calls that Node allows, and little enough to unwind at once.
constexpr int64_t kStackBytes = int64_t{16} << 20;

}  // namespace

// A call whose frame lies below this address throws a RangeError.
extern "C" int64_t morph_js_stack_limit() {
  return reinterpret_cast<intptr_t>(__builtin_frame_address(0)) - kStackBytes;
}
