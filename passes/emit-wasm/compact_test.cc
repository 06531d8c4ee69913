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

TEST(Compact, AnIndexLosesItsPadding) {
  EXPECT_EQ(WithShortNumbers(ModuleWith("1085818080000b")),
            ModuleWith("1085010b"));
}

TEST(Compact, AConstantKeepsItsSign) {
  EXPECT_EQ(WithShortNumbers(ModuleWith("41c080808000")), ModuleWith("41c000"));
  EXPECT_EQ(WithShortNumbers(ModuleWith("41ffffffff7f")), ModuleWith("417f"));
}

TEST(Compact, AFloatIsNoNumberToShorten) {
  EXPECT_EQ(WithShortNumbers(ModuleWith("4310808000")),
            ModuleWith("4310808000"));
}

TEST(Compact, WhatIsUnknownOrCutShortStays) {
  std::string vector = ModuleWith("108080808000fd0c");
  EXPECT_EQ(WithShortNumbers(vector), vector);
  std::string cut = ModuleWith("108080808000").substr(0, 15);
  EXPECT_EQ(WithShortNumbers(cut), cut);
}

}  // namespace
}  // namespace dawn
