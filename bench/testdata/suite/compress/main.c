// LZ77 with hash chains, there and back, and a CRC-32 of the result: bytes, shifts and tables.
// A token is 0 and a byte, or a length and two bytes of distance.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static long below(long n) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % n;
}

enum { kWindow = 1 << 15, kShortest = 4, kLongest = 255, kTries = 16 };

typedef struct {
  uint8_t* bytes;
  long length, room;
} Buffer;

static void put(Buffer* out, uint8_t byte) {
  if (out->length == out->room) {
    out->room = out->room ? out->room * 2 : 64;
    out->bytes = realloc(out->bytes, out->room);
  }
  out->bytes[out->length++] = byte;
}

static Buffer prose(long length) {
  static const char* words[] = {"the ",   "of ",      "compiler ", "loop ", "value ", "a ",
                                "block ", "returns ", "is ",       "pass ", "and ",   "memory "};
  Buffer text = {0};
  while (text.length < length) {
    for (const char* c = words[below(12)]; *c; c++) put(&text, *c);
    if (below(4) == 0) put(&text, 'A' + below(26));
  }
  return text;
}

static long hash_at(const uint8_t* at) {
  uint32_t word = at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
  return word * 2654435761u >> 17;
}

static Buffer pack(const uint8_t* data, long size) {
  Buffer out = {0};
  // Positions count from 1, so that 0 ends a chain.
  int32_t latest[kWindow] = {0}, earlier[kWindow] = {0};
  for (long at = 0; at < size;) {
    long best = 0, distance = 0, limit = size - at < kLongest ? size - at : kLongest;
    if (limit >= kShortest) {
      long from = latest[hash_at(data + at)] - 1;
      for (int tried = 0; tried < kTries && from >= 0 && at - from < kWindow; tried++) {
        long length = 0;
        while (length < limit && data[from + length] == data[at + length]) length++;
        if (length > best) {
          best = length;
          distance = at - from;
        }
        from = earlier[from & (kWindow - 1)] - 1;
      }
    }
    if (best >= kShortest) {
      put(&out, best);
      put(&out, distance);
      put(&out, distance >> 8);
    } else {
      put(&out, 0);
      put(&out, data[at]);
      best = 1;
    }
    for (long end = at + best; at < end; at++) {
      if (at + kShortest > size) continue;
      long hash = hash_at(data + at);
      earlier[at & (kWindow - 1)] = latest[hash];
      latest[hash] = at + 1;
    }
  }
  return out;
}

static Buffer unpack(const uint8_t* packed, long size) {
  Buffer out = {0};
  for (long at = 0; at < size;) {
    if (packed[at] == 0) {
      put(&out, packed[at + 1]);
      at += 2;
      continue;
    }
    long from = out.length - (packed[at + 1] | packed[at + 2] << 8);
    for (long i = 0, length = packed[at]; i < length; i++) put(&out, out.bytes[from + i]);
    at += 3;
  }
  return out;
}

static uint32_t checksum(const uint8_t* data, long size) {
  uint32_t table[256], crc = ~0u;
  for (uint32_t i = 0; i < 256; i++) {
    uint32_t c = i;
    for (int bit = 0; bit < 8; bit++) c = c >> 1 ^ 0xEDB88320 * (c & 1);
    table[i] = c;
  }
  for (long i = 0; i < size; i++) crc = crc >> 8 ^ table[(crc ^ data[i]) & 255];
  return ~crc;
}

int main(void) {
  long size = 0;
  uint32_t sums = 0;
  for (int round = 0; round < 18; round++) {
    Buffer text = prose(1 << 20), packed = pack(text.bytes, text.length);
    Buffer unpacked = unpack(packed.bytes, packed.length);
    size += packed.length;
    sums ^= checksum(unpacked.bytes, unpacked.length);
    free(text.bytes);
    free(packed.bytes);
    free(unpacked.bytes);
  }
  printf("%ld %u\n", size, sums);
}
