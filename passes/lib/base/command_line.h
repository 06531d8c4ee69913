// Flag parsing for passes and drivers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ir-schema/base/status.h"

namespace dawn {

struct Flag {
  // With its dashes.
  const char* name;
  // The placeholder for its value, or null when it takes none.
  const char* value_name;
  const char* help;
};

class CommandLine {
 public:
  // Accepts `--flag value` and `--flag=value`. With `stop_at_operand`, the
  // first operand ends the flags, and it and all later words are operands.
  static absl::StatusOr<CommandLine> Parse(std::span<const std::string> words,
                                           const std::vector<Flag>& flags,
                                           bool stop_at_operand = false);

  bool Has(absl::string_view name) const { return Get(name).has_value(); }
  // The last value given.
  std::optional<std::string> Get(absl::string_view name) const;
  std::vector<std::string> GetAll(absl::string_view name) const;
  // The flags and their values, in order.
  const std::vector<std::pair<std::string, std::string>>& given() const {
    return given_;
  }
  const std::vector<std::string>& operands() const { return operands_; }

 private:
  std::vector<std::pair<std::string, std::string>> given_;
  std::vector<std::string> operands_;
};

// One line for each flag.
std::string DescribeFlags(const std::vector<Flag>& flags);

// The candidate that `name` most likely misspells, or the empty string.
std::string ClosestName(absl::string_view name,
                        const std::vector<std::string>& candidates);

}  // namespace dawn
