// The matrix product on a device.
#include "kernels.h"

namespace morph::gpu {
namespace {

// A group of SIDE × SIDE work-items computes one square tile of the result. It walks along k,
// staging a strip of each factor in local memory, and each item keeps SPAN × SPAN sums in
// registers. An item's columns lie SIDE apart, so that neighbours touch neighbouring memory.
constexpr size_t kSpan = 4;
constexpr const char* kSource = R"(
#define TILE (SIDE * SPAN)
kernel void run(ulong m, ulong k, ulong n,
                global const float* a, global const float* b, global float* out) {
  local float a_strip[TILE][SIDE + 1], b_strip[SIDE][TILE];
  const uint x = get_local_id(0), y = get_local_id(1);
  const ulong across = (n + TILE - 1) / TILE;
  const ulong top = get_group_id(0) / across * TILE, left = get_group_id(0) % across * TILE;
  float sums[SPAN][SPAN] = {{0.0f}};

  for (ulong start = 0; start < k; start += SIDE) {
    for (uint s = 0; s < TILE; s += SIDE) {
      const ulong row = top + s + y, column = left + s + x;
      a_strip[s + y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
      b_strip[y][s + x] = column < n && start + y < k ? b[(start + y) * n + column] : 0.0f;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint p = 0; p < SIDE; p++) {
      for (uint i = 0; i < SPAN; i++) {
        for (uint j = 0; j < SPAN; j++) {
          sums[i][j] += a_strip[i * SIDE + y][p] * b_strip[p][j * SIDE + x];
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (uint i = 0; i < SPAN; i++) {
    for (uint j = 0; j < SPAN; j++) {
      const ulong row = top + i * SIDE + y, column = left + j * SIDE + x;
      if (row < m && column < n) out[row * n + column] = sums[i][j];
    }
  }
}
)";

const Program& program_for(Device& device, size_t side) {
  return device.program("#define SIDE " + std::to_string(side) + "\n#define SPAN " +
                        std::to_string(kSpan) + kSource);
}

}  // namespace

void run_matmul(Device& device, Tensor* left, Tensor* right, Tensor* result) {
  size_t side = 16;
  while (program_for(device, side).largest_group < side * side) side /= 2;
  const cl_ulong m = left->shape.sizes[0], k = left->shape.sizes[1], n = right->shape.sizes[1];

  Call call(program_for(device, side));
  call.pass(m).pass(k).pass(n).pass(to_read(device, left)).pass(to_read(device, right));
  call.pass(to_overwrite(device, result));

  // The tiles are all counted along the first dimension, which is the one without a low limit.
  const size_t tiles = pieces(m, side * kSpan) * pieces(n, side * kSpan);
  const size_t local[] = {side, side}, global[] = {tiles * side, side};
  device.run(call, 2, global, local, result->bytes());
}

}  // namespace morph::gpu
