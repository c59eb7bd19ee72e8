// The `math` family: the functions that no instruction computes.
#include <cmath>

extern "C" {

// The C library's cube root can be several units off in the last place.
// One step of Newton's method, with an exact residual, rounds it correctly.
double morph_math_cbrt(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  const int third = std::ilogb(x) / 3;
  x = std::ldexp(x, -3 * third);
  const double root = std::cbrt(x), square = root * root;
  const double excess = std::fma(square, root, -x) + std::fma(root, root, -square) * root;
  return std::ldexp(root - excess / (3 * square), third);
}

double morph_math_sin(double x) { return std::sin(x); }
double morph_math_cos(double x) { return std::cos(x); }
double morph_math_tan(double x) { return std::tan(x); }
double morph_math_asin(double x) { return std::asin(x); }
double morph_math_acos(double x) { return std::acos(x); }
double morph_math_atan(double x) { return std::atan(x); }
double morph_math_exp(double x) { return std::exp(x); }
double morph_math_log(double x) { return std::log(x); }
double morph_math_pow(double x, double y) { return std::pow(x, y); }
double morph_math_atan2(double y, double x) { return std::atan2(y, x); }

}  // extern "C"
