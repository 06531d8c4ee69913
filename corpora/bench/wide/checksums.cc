#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>
using Bytes = std::vector<uint8_t>;
static uint32_t read_u32(const Bytes& data, size_t at) {
  uint32_t word;
  memcpy(&word, &data[at], 4);
  return word;
}
static uint32_t mix(uint32_t lane, uint32_t word) {
  return std::rotl(lane + word * 2246822519U, 13) * 2654435761U;
}
static uint32_t avalanche(uint32_t h) {
  h = (h ^ h >> 16) * 0x85EBCA6B;
  h = (h ^ h >> 13) * 0xC2B2AE35;
  return h ^ h >> 16;
}
static uint32_t striped(const Bytes& data, uint32_t seed) {
  uint32_t a = seed + 1, b = seed + 2, c = seed, d = seed - 1;
  for (size_t at = 0; at + 16 <= data.size(); at += 16) {
    a = mix(a, read_u32(data, at));
    b = mix(b, read_u32(data, at + 4));
    c = mix(c, read_u32(data, at + 8));
    d = mix(d, read_u32(data, at + 12));
  }
  return avalanche(std::rotl(a, 1) + std::rotl(b, 7) + std::rotl(c, 12) +
                   std::rotl(d, 18));
}
struct Hasher {
  uint32_t hash, pending = 0;
  long count = 0;
  void feed(uint32_t byte) {
    pending |= byte << 8 * (count & 3);
    if ((count++ & 3) != 3) return;
    uint32_t scrambled = std::rotl(pending * 0xCC9E2D51, 15) * 0x1B873593;
    hash = std::rotl(hash ^ scrambled, 13) * 5 + 0xE6546B64;
    pending = 0;
  }
};
static uint32_t streamed(const Bytes& data, uint32_t seed) {
  Hasher h{seed};
  for (uint8_t byte : data) h.feed(byte);
  return avalanche(h.hash ^ h.pending ^ h.count);
}
static uint32_t adler(const Bytes& data, uint32_t seed) {
  uint32_t low = seed & 0xFFF, high = 0;
  for (uint8_t byte : data) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high << 16 | low;
}
int main(int, char** av) {
  Bytes data(100000);
  for (int i = 0; i < 100000; i++) data[i] = i * 131 + i / 251;
  uint32_t seed = 1;
  for (long i = 0, n = atol(av[1]); i < n; i++)
    seed = striped(data, seed) ^ streamed(data, seed) ^ adler(data, seed);
  printf("%u\n", seed);
}
