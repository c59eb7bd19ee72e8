// Element-wise kernels. The compiler wrote the expression; the indexing around it is written here,
// once it is known which inputs broadcast along which axes. Sizes are arguments, not text, so one
// kernel serves all shapes that broadcast alike.
#include <algorithm>

#include "kernels.h"

namespace morph::gpu {
namespace {

using std::to_string;
using tensor::ElementwiseWork;
using tensor::Input;
using tensor::Layout;

constexpr size_t kGroup = 256;

// by_value returns the one element of an input that needs no buffer, or null.
const float* by_value(const Input& input) {
  const Tensor* tensor = input.tensor;
  if (!tensor) return static_cast<const float*>(input.scalar);
  const bool single = tensor->shape.rank == 0 && tensor->host_current;
  return single ? static_cast<const float*>(tensor->data) : nullptr;
}

// index_of spells where an input has the element for work-item i, whose coordinates are c0, c1...
std::string index_of(const Layout& layout, int input) {
  if (layout.is_dense(input)) return "i";
  std::string index = "0";
  for (int axis = 0; axis < layout.shape.rank; axis++) {
    if (!layout.spans(input, axis)) continue;
    index = "(" + index + ") * size" + to_string(axis) + " + c" + to_string(axis);
  }
  return index;
}

// Indices are 32 bits wide where they can be: wider division is slow on a GPU.
bool needs_wide_index(const ElementwiseWork& work) { return work.result->size > INT32_MAX; }

std::string source_of(const ElementwiseWork& work, const Layout& layout,
                      const float* const* values) {
  std::string elements, params, coordinates, args;
  for (int axis = layout.shape.rank - 1; axis >= 0; axis--) {
    const std::string size = "size" + to_string(axis);
    params.insert(0, ", ulong " + size);
    coordinates += "  index c" + to_string(axis) + " = rest % (index)" + size + ";\n";
    coordinates += "  rest /= (index)" + size + ";\n";
  }
  for (int i = 0; i < work.input_count; i++) {
    const std::string comma = i > 0 ? ", " : "", name = "x" + to_string(i);
    elements += comma + "float " + name;
    params += (values[i] ? ", float " : ", global const float* ") + name;
    args += comma + name + (values[i] ? "" : "[" + index_of(layout, i) + "]");
  }
  return std::string("typedef ") + (needs_wide_index(work) ? "ulong" : "uint") + " index;\n" +
         "float element(" + elements + ") { " + work.opencl + " }\n" +
         "kernel void run(ulong count" + params + ", global float* out) {\n" +
         "  index i = get_global_id(0), rest = i;\n  if (i >= count) return;\n" + coordinates +
         "  out[i] = element(" + args + ");\n}\n";
}

}  // namespace

void run_elementwise(Device& device, const ElementwiseWork& work) {
  const Layout layout(work.result->shape, work.inputs, work.input_count);
  const float* values[tensor::kMaxInputs];
  std::transform(work.inputs, work.inputs + work.input_count, values, by_value);
  const Program& program = device.program(source_of(work, layout, values));

  Call call(program);
  call.pass<cl_ulong>(work.result->size);
  for (int axis = 0; axis < layout.shape.rank; axis++)
    call.pass<cl_ulong>(layout.shape.sizes[axis]);
  for (int i = 0; i < work.input_count; i++) {
    values[i] ? call.pass(*values[i]) : call.pass(to_read(device, work.inputs[i].tensor));
  }
  call.pass(to_overwrite(device, work.result));

  const size_t local = std::min(kGroup, program.largest_group);
  const size_t global = pieces(work.result->size, local) * local;
  device.run(call, 1, &global, &local, work.result->bytes());
}

}  // namespace morph::gpu
