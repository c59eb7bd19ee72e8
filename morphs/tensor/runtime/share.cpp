// Sharing work among the processors.
#include "share.h"

#include "morph/threads.h"

namespace morph::tensor {
namespace {

constexpr int64_t kLeastSharedCost = 1 << 19;  // below this, waking a thread takes longer
constexpr int64_t kPieceCost = 1 << 15;

}  // namespace

void share(int64_t count, int64_t cost, Piece piece, const void* body) {
  if (count == 0) return;
  if (cost == 0 || count < kLeastSharedCost / cost) return piece(body, 0, count);
  // A power of two, so that no two pieces write to one cache line.
  const int64_t size = int64_t{1} << (63 - __builtin_clzll(kPieceCost / cost | 1));
  parallel_for(0, (count + size - 1) / size, [&](int64_t from, int64_t to) {
    piece(body, from * size, std::min(to * size, count));
  });
}

}  // namespace morph::tensor
