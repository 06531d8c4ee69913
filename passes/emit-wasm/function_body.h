// Decodes the code of one function.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace dawn {

enum class WasmControl : uint8_t {
  kUnreachable = 0x00,
  kNop = 0x01,
  kBlock = 0x02,
  kLoop = 0x03,
  kIf = 0x04,
  kElse = 0x05,
  kEnd = 0x0B,
  kBranch = 0x0C,
  kBranchIf = 0x0D,
  kBranchTable = 0x0E,
  kReturn = 0x0F,
};

struct ControlInstruction {
  WasmControl opcode;
  // From the start of the body.
  size_t offset;
  // Of a branch: how many blocks out its target is.
  uint64_t depth = 0;
};

struct FunctionBody {
  // With each number in its shortest form.
  std::string bytes;
  std::vector<ControlInstruction> controls;
};

// Nothing if it is cut short, or has an instruction that is not known.
std::optional<FunctionBody> DecodeBody(absl::string_view bytes);

}  // namespace dawn
