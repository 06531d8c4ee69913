#include "passes/emit-wasm/compact.h"

#include "absl/strings/escaping.h"
#include "gmock/gmock.h"

namespace dawn {
namespace {

// A module whose one function has no locals and these instructions.
std::string ModuleWith(absl::string_view hex) {
  std::string body = std::string(1, '\0') + absl::HexStringToBytes(hex);
  return absl::HexStringToBytes("0061736d010000000a") +
         static_cast<char>(body.size() + 2) + '\1' +
         static_cast<char>(body.size()) + body;
}

std::string Shortened(const std::string& module) {
  return Compacted(module, false);
}

TEST(Compact, AnIndexLosesItsPadding) {
  EXPECT_EQ(Shortened(ModuleWith("1085818080000b")), ModuleWith("1085010b"));
}

TEST(Compact, AConstantKeepsItsSign) {
  EXPECT_EQ(Shortened(ModuleWith("41c080808000")), ModuleWith("41c000"));
  EXPECT_EQ(Shortened(ModuleWith("41ffffffff7f")), ModuleWith("417f"));
}

TEST(Compact, AFloatIsNoNumberToShorten) {
  EXPECT_EQ(Shortened(ModuleWith("4310808000")), ModuleWith("4310808000"));
}

TEST(Compact, WhatIsUnknownOrCutShortStays) {
  std::string atomic = ModuleWith("108080808000fe0300");
  EXPECT_EQ(Shortened(atomic), atomic);
  std::string cut = ModuleWith("108080808000").substr(0, 15);
  EXPECT_EQ(Shortened(cut), cut);
}

TEST(Compact, AVectorKeepsItsLanes) {
  std::string lanes = "80008000800080008000800080008000";
  EXPECT_EQ(Shortened(ModuleWith("fd0c" + lanes + "fd5700808000801080000b")),
            ModuleWith("fd0c" + lanes + "fd5700008010000b"));
}

// The module has one hint, for the instruction at `offset` of function `index`.
std::string Hinted(std::string module, size_t at, char index, char offset,
                   char is_taken) {
  return module.insert(at, std::string{0, 32, 25} +
                               "metadata.code.branch_hint" +
                               std::string{1, index, 1, offset, 1, is_taken});
}

TEST(BranchHints, ABranchAroundAMarkIsTaken) {
  // block, br_if 0, nop, call, end, end
  std::string module = ModuleWith("02400d000110000b0b");
  EXPECT_EQ(Compacted(module, true), Hinted(module, 8, 0, 3, 1));
  EXPECT_EQ(Compacted(module, false), module);
}

TEST(BranchHints, ABranchToATrapIsNotTaken) {
  // block, br_if 0, return, end, unreachable, end
  std::string module = ModuleWith("02400d000f0b000b");
  EXPECT_EQ(Compacted(module, true), Hinted(module, 8, 0, 3, 0));
}

TEST(BranchHints, ALoopIsNotWhereItEnds) {
  // loop, br_if 0, return, end, unreachable, end
  std::string module = ModuleWith("03400d000f0b000b");
  EXPECT_EQ(Compacted(module, true), module);
}

TEST(BranchHints, ImportsComeFirst) {
  std::string imports = absl::HexStringToBytes("020701016101620000");
  std::string module = ModuleWith("02400d000110000b0b").insert(8, imports);
  EXPECT_EQ(Compacted(module, true),
            Hinted(module, 8 + imports.size(), 1, 3, 1));
}

}  // namespace
}  // namespace dawn
