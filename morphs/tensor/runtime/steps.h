// What each element-wise operation does to one element. The definitions are generated from those
// that fused kernels are built of, so the two agree to the last bit.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

namespace morph::tensor::steps {

template <class To, class From>
To bit_cast(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

#include "steps.inc"

}  // namespace morph::tensor::steps
