#include "ir-schema/stream/stream.h"

#include "gmock/gmock.h"

namespace dawn {
namespace {

using ::testing::HasSubstr;

std::string Sample() {
  Diagnostic diagnostic{"E0301", "cause", "hint", {"a.dawn", 3, 4, 5, "text"}};
  return FrameHeader(Header().After(Stage::kLoad)) +
         FrameRecord(Encode(diagnostic)) + FrameEnd();
}

TEST(Stream, KeepsARecord) {
  absl::StatusOr<Stream> stream = ParseStream(Sample());
  ASSERT_TRUE(stream.ok());
  ASSERT_EQ(stream->records.size(), 1);
  Diagnostic diagnostic = DecodeDiagnostic(stream->records[0]).value();
  EXPECT_EQ(diagnostic.hint, "hint");
  EXPECT_EQ(diagnostic.location.ToString(), "a.dawn:3:4");
}

TEST(Stream, RefusesEveryPrefix) {
  std::string bytes = Sample();
  for (size_t size = 1; size < bytes.size(); ++size)
    EXPECT_FALSE(ParseStream(bytes.substr(0, size)).ok()) << size;
}

TEST(Stream, KeepsTheGuaranteeOfAForeignPass) {
  absl::StatusOr<Stream> stream = ParseStream(
      FrameHeader({Stage::kParse, {"load", "parse", "mine"}}) + FrameEnd());
  ASSERT_TRUE(stream.ok());
  EXPECT_EQ(stream->header.stage, Stage::kParse);
  EXPECT_EQ(stream->header.guarantees.back(), "mine");
}

TEST(Stream, RefusesANewerFormat) {
  std::string bytes = Sample();
  // The key of `format_version`, and its value.
  bytes[bytes.find(std::string{'\x08', kFormatVersion}) + 1] = 9;
  EXPECT_THAT(std::string(ParseStream(bytes).status().message()),
              HasSubstr("format version 9"));
}

}  // namespace
}  // namespace dawn
