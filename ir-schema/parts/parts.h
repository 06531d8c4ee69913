// The messages of parts.proto in memory, which documents their fields.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/base/status.h"
#include "ir-schema/base/symbol.h"

namespace dawn {

inline constexpr int kMostParts = 4095;

struct SlotAccess {
  Symbol function;
  Symbol slot;
};

struct Part {
  std::string key;
  std::vector<uint32_t> modules;
  bool is_entry = false;
  std::vector<Symbol> exports;
  std::vector<Symbol> imports;
  bool parts_guard = false;
  bool parts_suspend = false;
  int number = 0;
  std::vector<SlotAccess> keeps;
  std::vector<SlotAccess> fetches;
};

std::string EncodePart(const Part& part);
absl::StatusOr<Part> DecodePart(const std::string& bytes);
std::string EncodePartition(const std::vector<Part>& parts);
absl::StatusOr<std::vector<Part>> DecodePartition(const std::string& bytes);

}  // namespace dawn
