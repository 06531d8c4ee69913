// The frames of the protocol's stream, and their limits (spec 12.1).
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

inline constexpr size_t kLargestHeader = 8192;
inline constexpr size_t kLargestBody = size_t{64} << 20;

// The length that a header states. `header` ends with its blank line.
std::optional<size_t> ContentLength(absl::string_view header);

std::string Framed(absl::string_view body);

class FrameReader {
 public:
  enum class Result { kFrame, kEnd, kBroken };

  explicit FrameReader(int descriptor) : descriptor_(descriptor) {}

  Result Read(std::string& body);
  // Whether more input has already come.
  bool HasMore() const;

 private:
  // False at the end of the input.
  bool Fill();

  int descriptor_;
  std::string buffer_;
};

}  // namespace dawn
