#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>
using Bytes = std::vector<uint8_t>;
static uint32_t table[256];
static long crc32(const Bytes& data) {
  uint32_t crc = 0xFFFFFFFF;
  for (uint8_t byte : data) crc = table[(crc ^ byte) & 255] ^ crc >> 8;
  return ~crc;
}
static Bytes encode(const Bytes& data) {
  Bytes out;
  for (size_t at = 0, run; at < data.size(); at += run) {
    run = 1;
    while (run < 255 && at + run < data.size() && data[at + run] == data[at])
      run++;
    out.push_back(run);
    out.push_back(data[at]);
  }
  return out;
}
static Bytes decode(const Bytes& data) {
  Bytes out;
  for (size_t at = 0; at + 1 < data.size(); at += 2)
    for (int i = 0; i < data[at]; i++) out.push_back(data[at + 1]);
  return out;
}
int main(int, char** av) {
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t crc = byte;
    for (int i = 0; i < 8; i++)
      crc = crc & 1 ? 0xEDB88320 ^ crc >> 1 : crc >> 1;
    table[byte] = crc;
  }
  long sum = 0;
  for (long round = 0, n = atol(av[1]); round < n; round++) {
    Bytes data;
    for (long i = 0; i < 100000; i++)
      data.push_back((i + round) / 3 * (i / 1000));
    Bytes packed = encode(data);
    sum += crc32(packed) + crc32(decode(packed));
  }
  printf("%ld\n", sum);
}
