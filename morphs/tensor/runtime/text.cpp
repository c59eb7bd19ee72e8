// The text of a tensor.
#include <charconv>

#include "held.h"
#include "morph/runtime.h"

namespace morph::tensor {
namespace {

void append(std::string& text, int64_t value) { text += std::to_string(value); }

void append(std::string& text, double value) {
  if (value != value) {
    text += "nan";  // whatever its sign
    return;
  }
  constexpr int kDecimals = 6;
  char digits[320];  // the largest double has 309 before the point
  text.append(digits, std::to_chars(digits, digits + sizeof digits, value, std::chars_format::fixed,
                                    kDecimals)
                          .ptr);
}

std::string text_of(const Held& x) {
  std::string text = "Tensor(shape=" + spell(x->shape) + ", data=[";
  with_type(x->element, [&](auto zero) {
    const auto* data = x.read<decltype(zero)>();
    for (int64_t i = 0; i < x->size; i++) {
      if (i > 0) text += ", ";
      append(text, data[i]);
    }
  });
  text += "])";
  return text;
}

}  // namespace

extern "C" void morph_tensor_to_string(String* out, Tensor* tensor) {
  try {
    const std::string text = text_of(Held(tensor));
    *out = copy_string(text.data(), text.size());
  } catch (const std::bad_alloc&) {
    out_of_memory();
  }
}

}  // namespace morph::tensor
