// Writing memory past the caches. An ordinary store first reads the line that it writes, which is
// wasted on a result too large to stay in them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace morph::tensor {

// A result of this size outgrows the last cache of most processors.
constexpr size_t kLeastStreamed = size_t{32} << 20;

// Stream collects one block at a time in the nearest cache, and sends it on. Other threads see what
// it has sent once it is destroyed.
class Stream {
 public:
  static constexpr size_t kBlock = 1024;  // bytes
  static constexpr size_t kLine = 64;

  void* block() { return block_; }

#ifdef __SSE2__
  static bool can_send_to(const void* to) { return reinterpret_cast<uintptr_t>(to) % kLine == 0; }

  void send(void* to) const {
    const auto* from = reinterpret_cast<const __m128i*>(block_);
    for (size_t i = 0; i < kBlock / sizeof *from; i++) {
      _mm_stream_si128(static_cast<__m128i*>(to) + i, _mm_load_si128(from + i));
    }
  }

  ~Stream() { _mm_sfence(); }
#else
  static bool can_send_to(const void*) { return false; }
  void send(void* to) const { std::memcpy(to, block_, kBlock); }
#endif

 private:
  alignas(kLine) char block_[kBlock];
};

}  // namespace morph::tensor
