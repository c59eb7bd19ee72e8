// Answers each line of input, "FUNCTION A B", with what the native runtime gives.
// Doubles travel as their bits in hexadecimal.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "../../runtime/math.cpp"
#include "../../runtime/text.cpp"

void* morph::allocate_bytes(size_t size) { return std::calloc(size, 1); }

static double number(const char* hex) {
  const uint64_t bits = std::strtoull(hex, nullptr, 16);
  double x;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}

static void answer(double x) {
  uint64_t bits;
  std::memcpy(&bits, &x, sizeof x);
  std::printf("%" PRIx64 "\n", bits);
}

int main() {
  char name[16], a[2048], b[32], text[400];
  while (std::scanf("%15s %2047s %31s", name, a, b) == 3) {
    const auto is = [&](const char* other) { return std::strcmp(name, other) == 0; };
    const auto show = [&](int size) { std::printf("%.*s\n", size, text); };
    const double x = number(a);
    if (is("shortest")) show(morph_text_shortest(x, std::atoi(b) == 32, text));
    if (is("fixed")) show(morph_text_fixed(x, std::atoi(b), text));
    if (is("printf")) std::printf("%.*f\n", std::atoi(b), x);
    if (is("parse")) answer(morph_text_parse(a, std::strlen(a), std::atoi(b) == 32));
    if (is("cbrt")) answer(morph_math_cbrt(x));
    if (is("sin")) answer(morph_math_sin(x));
    if (is("cos")) answer(morph_math_cos(x));
    if (is("tan")) answer(morph_math_tan(x));
    if (is("asin")) answer(morph_math_asin(x));
    if (is("acos")) answer(morph_math_acos(x));
    if (is("atan")) answer(morph_math_atan(x));
    if (is("exp")) answer(morph_math_exp(x));
    if (is("log")) answer(morph_math_log(x));
    if (is("pow")) answer(morph_math_pow(x, number(b)));
    if (is("atan2")) answer(morph_math_atan2(x, number(b)));
  }
}
