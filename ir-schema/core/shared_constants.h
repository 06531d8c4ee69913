// A unit has its own table of constants. So that a large one is not written
// again for each unit that uses it, the summary holds it under a number.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"

namespace dawn {

using NumberedConstants = std::vector<std::pair<int64_t, Constant>>;

class SharedConstants {
 public:
  // Of summary.proto's `SharedConstants`.
  explicit SharedConstants(std::string bytes = "") : bytes_(std::move(bytes)) {}
  // Those that several of the units use.
  static SharedConstants Among(
      const std::vector<std::vector<const Function*>>& units);

  const std::string& bytes() const { return bytes_; }
  // The first call decodes them all.
  absl::StatusOr<Constant> At(int64_t number);
  // Knows only those that have been chosen or decoded.
  std::optional<int64_t> NumberOf(Constant constant) const;

 private:
  std::string bytes_;
  absl::flat_hash_map<int64_t, Constant> constants_;
  absl::flat_hash_map<Constant, int64_t> numbers_;
};

std::string EncodeShared(const NumberedConstants& constants);
absl::StatusOr<NumberedConstants> DecodeShared(const std::string& bytes);

}  // namespace dawn
