// The `show` family: output and errors for languages that have no library of their own.
#include <charconv>
#include <cstdint>

#include "morph/runtime.h"

extern "C" {
void morph_print_write(int32_t stream, const char* text, int64_t size, int8_t newline);
int64_t morph_text_shortest(double x, int8_t as_float, char* out);
[[noreturn]] void morph_exit(int32_t status);
}

namespace {

constexpr int32_t kStandardOutput = 1;
constexpr int32_t kStandardError = 2;
constexpr int kRoom = 32;

void show(const char* text, int64_t size) { morph_print_write(kStandardOutput, text, size, 0); }

}  // namespace

extern "C" void morph_show_int(int64_t value) {
  char text[kRoom];
  show(text, std::to_chars(text, text + kRoom, value).ptr - text);
}

extern "C" void morph_show_double(double value) {
  char text[kRoom];
  show(text, morph_text_shortest(value, 0, text));
}

extern "C" void morph_show_string(const morph::String* text) { show(text->data, text->size); }

extern "C" void morph_show_fail(const char* heading, int64_t heading_size, const char* message,
                                int64_t message_size) {
  morph_print_write(kStandardError, heading, heading_size, 0);
  morph_print_write(kStandardError, message, message_size, 1);
  morph_exit(1);
}
