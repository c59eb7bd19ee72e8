// The `show` family: a number on a line of standard output.
#include <charconv>
#include <cstdint>

extern "C" {
void morph_print_write(int32_t stream, const char* text, int64_t size, int8_t newline);
int64_t morph_text_shortest(double x, int8_t as_float, char* out);
}

namespace {
constexpr int32_t kStandardOutput = 1;
constexpr int kRoom = 32;
}  // namespace

extern "C" void morph_show_int(int64_t value) {
  char text[kRoom];
  morph_print_write(kStandardOutput, text, std::to_chars(text, text + kRoom, value).ptr - text, 1);
}

extern "C" void morph_show_double(double value) {
  char text[kRoom];
  morph_print_write(kStandardOutput, text, morph_text_shortest(value, 0, text), 1);
}
