// A file's bytes, with no copy made.
#pragma once

#include <utility>

#include "absl/strings/string_view.h"
#include "passes/lib/os/process.h"

namespace dawn {

// Nothing may shorten the file while this lives.
class Mapping {
 public:
  // It is empty when the file cannot be mapped.
  explicit Mapping(const Descriptor& file);
  Mapping(Mapping&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  ~Mapping();

  absl::string_view bytes() const { return bytes_; }

 private:
  absl::string_view bytes_;
};

}  // namespace dawn
