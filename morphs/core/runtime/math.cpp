// The `math` family: the functions that no instruction computes.
#include <cmath>

extern "C" {

double morph_math_cbrt(double x) { return std::cbrt(x); }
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
