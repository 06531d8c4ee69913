// SHA-256, for the hashes that users see and store.
#pragma once

#include <nettle/sha2.h>

#include <string>

#include "absl/strings/escaping.h"

namespace dawn {

class Sha256 {
 public:
  Sha256() { sha256_init(&context_); }

  Sha256& Add(absl::string_view bytes) {
    sha256_update(&context_, bytes.size(),
                  reinterpret_cast<const uint8_t*>(bytes.data()));
    return *this;
  }

  std::string Hex() {
    std::string digest(SHA256_DIGEST_SIZE, '\0');
    sha256_digest(&context_, digest.size(),
                  reinterpret_cast<uint8_t*>(digest.data()));
    return absl::BytesToHexString(digest);
  }

 private:
  sha256_ctx context_{};
};

}  // namespace dawn
