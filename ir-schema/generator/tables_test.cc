#include "ir-schema/generator/tables.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"

namespace dawn {
namespace {

using ::testing::HasSubstr;

// An enum with a NONE, a leaf in the category "atom", and `member`.
google::protobuf::FileDescriptorSet SchemaWith(absl::string_view member) {
  google::protobuf::FileDescriptorSet schema;
  EXPECT_TRUE(
      google::protobuf::TextFormat::ParseFromString(absl::StrCat(R"(file {
        dependency: ["ir-schema/common.proto", "ir-schema/options.proto"]
        enum_type {
          name: "NodeKind"
          value { name: "NODE_KIND_NONE" number: 0 }
          value { name: "NODE_KIND_LEAF" number: 2
                  options { [dawn.proto.rule] { is: "atom" } } }
          value {)",
                                                                 member, "}}}"),
                                                    &schema));
  return schema;
}

std::string WithRule(absl::string_view rule) {
  return absl::StrCat(
      "name: 'NODE_KIND_TWO_WORDS' number: 5 options { [dawn.proto.rule] {",
      rule, "}}");
}

TEST(TablesTest, ResolvesKindsCategoriesAndStages) {
  auto tables = GenerateTables(SchemaWith(
      WithRule("children: [{maybe: 'atom'}, {many: ['leaf', 'two_words']}] "
               "removed_by: 'emit-c'")));
  ASSERT_TRUE(tables.ok()) << tables.status();
  EXPECT_THAT(tables->enums_header, HasSubstr("kTwoWords = 5,"));
  EXPECT_THAT(tables->rules_header, HasSubstr("kNodeKindRules[6];"));
  EXPECT_THAT(tables->rules_source, HasSubstr("{0, 2},\n    {2, 5},\n"));
  EXPECT_THAT(tables->rules_source,
              HasSubstr("{.children = {kNodeKindChildren + 0, 2}, .many = 1, "
                        ".stages = {.removed_by = Stage::kEmitC}}"));
}

TEST(TablesTest, RemovesTheImportOfOptions) {
  EXPECT_THAT(WithoutRules(SchemaWith(WithRule(""))).file(0).dependency(),
              testing::ElementsAre("ir-schema/common.proto"));
}

struct Mistake {
  std::string member;
  const char* message;
};
using MistakeTest = testing::TestWithParam<Mistake>;

TEST_P(MistakeTest, IsRefused) {
  absl::Status status = GenerateTables(SchemaWith(GetParam().member)).status();
  EXPECT_THAT(std::string(status.message()), HasSubstr(GetParam().message));
}

INSTANTIATE_TEST_SUITE_P(
    Tables, MistakeTest,
    testing::Values(
        Mistake{"name: 'PAIR' number: 5",
                "PAIR does not start with NODE_KIND_"},
        Mistake{"name: 'NODE_KIND_PAIR' number: 256", "does not fit a byte"},
        Mistake{WithRule("children: {one: 'atoms'}"),
                "NODE_KIND_TWO_WORDS: no kind or category is named `atoms`"},
        Mistake{WithRule("children: {}"), "exactly one of"},
        Mistake{WithRule("children: {one: 'atom' many: 'atom'}"),
                "exactly one of"},
        Mistake{WithRule("children: [{many: 'atom'}, {many: 'atom'}]"),
                "only one child"}));

}  // namespace
}  // namespace dawn
