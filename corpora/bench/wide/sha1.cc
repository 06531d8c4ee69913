#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>
using Bytes = std::vector<uint8_t>;
struct State {
  uint32_t a, b, c, d, e;
};
static State compress(State before, const uint8_t* block) {
  std::array<uint32_t, 80> words;
  for (int i = 0; i < 16; i++, block += 4)
    words[i] =
        uint32_t(block[0]) << 24 | block[1] << 16 | block[2] << 8 | block[3];
  for (int i = 16; i < 80; i++)
    words[i] = std::rotl(
        words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
  State s = before;
  for (int i = 0; i < 80; i++) {
    uint32_t f, k;
    if (i < 20) {
      f = (s.b & s.c) | (~s.b & s.d);
      k = 0x5A827999;
    } else if (i < 40) {
      f = s.b ^ s.c ^ s.d;
      k = 0x6ED9EBA1;
    } else if (i < 60) {
      f = (s.b & s.c) | (s.b & s.d) | (s.c & s.d);
      k = 0x8F1BBCDC;
    } else {
      f = s.b ^ s.c ^ s.d;
      k = 0xCA62C1D6;
    }
    s = {std::rotl(s.a, 5) + f + s.e + k + words[i], s.a, std::rotl(s.b, 30),
         s.c, s.d};
  }
  return {before.a + s.a, before.b + s.b, before.c + s.c, before.d + s.d,
          before.e + s.e};
}
static std::string sha1(Bytes data) {
  uint64_t bits = data.size() * 8;
  data.push_back(0x80);
  while (data.size() % 64 != 56) data.push_back(0);
  for (int i = 0; i < 8; i++) data.push_back(bits >> (56 - 8 * i));
  State s = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
  for (size_t at = 0; at < data.size(); at += 64) s = compress(s, &data[at]);
  char text[41];
  snprintf(text, sizeof text, "%08x%08x%08x%08x%08x", s.a, s.b, s.c, s.d, s.e);
  return text;
}
int main(int, char** av) {
  Bytes body(65536);
  for (long i = 0; i < 65536; i++) body[i] = i * i / 7;
  std::string digest;
  for (long i = 0, n = atol(av[1]); i < n; i++) {
    Bytes message(digest.begin(), digest.end());
    message.insert(message.end(), body.begin(), body.end());
    digest = sha1(std::move(message));
  }
  puts(digest.c_str());
}
