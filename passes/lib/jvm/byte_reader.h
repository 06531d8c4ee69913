// Reads the fields of a binary file that may be damaged.
#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace dawn {

// Reading past the end gives zeros and is remembered, so that a parser needs
// one test, at its end.
class ByteReader {
 public:
  explicit ByteReader(absl::string_view bytes, size_t start = 0)
      : rest_(bytes) {
    Take(start);
  }

  absl::string_view Take(size_t size) {
    ok_ = ok_ && size <= rest_.size();
    if (!ok_) return {};
    absl::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  uint64_t BigEndian(size_t size) {
    uint64_t value = 0;
    for (unsigned char byte : Take(size)) value = value << 8 | byte;
    return value;
  }

  uint64_t LittleEndian(size_t size) {
    return __builtin_bswap64(BigEndian(size)) >> (64 - 8 * size);
  }

  bool ok() const { return ok_; }

 private:
  absl::string_view rest_;
  bool ok_ = true;
};

}  // namespace dawn
