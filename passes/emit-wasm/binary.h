// The numbers of WebAssembly's binary format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

inline std::string Leb(size_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes + static_cast<char>(value);
}

// Past the end it gives zeros, and is no longer `ok`.
class WasmReader {
 public:
  explicit WasmReader(absl::string_view bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  bool has_more() const { return ok_ && !rest_.empty(); }

  absl::string_view Take(size_t count) {
    ok_ = ok_ && count <= rest_.size();
    absl::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  uint8_t Byte() {
    absl::string_view taken = Take(1);
    return taken.empty() ? 0 : taken[0];
  }
  uint64_t Unsigned() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      uint8_t byte = Byte();
      value |= uint64_t{byte & 0x7Fu} << shift;
      if (byte < 0x80) break;
    }
    return value;
  }
  // Without the last groups, where they only repeat the sign.
  std::string ShortSigned() {
    std::string bytes;
    do {
      bytes += static_cast<char>(Byte());
    } while ((bytes.back() & 0x80) != 0);
    while (bytes.size() > 1 &&
           bytes.back() == ((bytes[bytes.size() - 2] & 0x40) != 0 ? 0x7F : 0)) {
      bytes.pop_back();
      bytes.back() &= 0x7F;
    }
    return bytes;
  }

 private:
  absl::string_view rest_;
  bool ok_ = true;
};

}  // namespace dawn
