#include "ir-schema/core/linked_program.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"

namespace dawn {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;

constexpr int kFunctions = 40;

// Functions of 500 instructions, each of which calls the next and loads `text`.
CoreModule Chain(const std::string& text, int first_number = 0) {
  std::string core;
  for (int i = 0; i < kFunctions; ++i) {
    absl::StrAppend(&core, i == 0 ? "main " : "", "fn f", i, "() -> int\n",
                    "  %text: ref = constant \"", text, "\"\n");
    for (int k = 0; k < 500; ++k)
      absl::StrAppend(&core, "  %", k, ": int = constant ",
                      i == 0 ? first_number : k, "\n");
    absl::StrAppend(
        &core, "  %result: int = call f", (i + 1) % kFunctions,
        "\n  jump (%0) -> done\ndone(%last: int):\n  return (%last)\n");
  }
  return std::move(ParseCore(core).value()[0]);
}

size_t BytesIn(const std::vector<Record>& records) {
  size_t bytes = 0;
  for (const Record& record : records) bytes += record.payload.size();
  return bytes;
}

std::vector<Record> Rewritten(std::vector<Record> records,
                              const UnitPlan& plan) {
  std::vector<Record> out;
  EXPECT_EQ(
      LinkedProgram::Read(std::move(records), Stage::kLayout)
          ->Rewrite(plan,
                    [&](Record record) { out.push_back(std::move(record)); }),
      absl::OkStatus());
  return out;
}

TEST(LinkedProgram, IsASummaryAndThenUnits) {
  CoreModule program = Chain("a");
  std::vector<Record> records = EncodeProgram(program);
  ASSERT_GT(records.size(), 2);
  EXPECT_EQ(records[0].kind, RecordKind::kSummary);
  EXPECT_EQ(Print(DecodeProgram(records, Stage::kLayout).value()),
            Print(program));
  EXPECT_THAT(DecodeIndex(records[0])->summary.facts[3].calls, ElementsAre(4));
}

TEST(LinkedProgram, AnEditChangesOnlyItsOwnUnit) {
  std::vector<Record> before = EncodeProgram(Chain("a"));
  std::vector<Record> after = EncodeProgram(Chain("a", 7));
  ASSERT_THAT(after, SizeIs(before.size()));
  for (size_t i = 1; i < before.size(); ++i)
    EXPECT_EQ(before[i].payload == after[i].payload, i != 1);
}

TEST(LinkedProgram, AKeyDependsOnTheSignaturesThatTheUnitNames) {
  CoreModule program = Chain("a");
  std::vector<Record> before = EncodeProgram(program);
  // Only the last unit calls it from outside its own.
  program.functions()[0].attributes.cannot_fail = true;
  std::vector<Record> after = EncodeProgram(program);
  EXPECT_NE(before.back().payload, after.back().payload);
  UnitKeys::Unseal(before.back());
  UnitKeys::Unseal(after.back());
  EXPECT_EQ(before.back().payload, after.back().payload);
}

TEST(LinkedProgram, WritesALargeConstantOnce) {
  std::string large(100000, 'x');
  std::vector<Record> records = EncodeProgram(Chain(large));
  size_t most = BytesIn(EncodeProgram(Chain("a"))) + large.size() * 3 / 2;
  EXPECT_LT(BytesIn(records), most);
  records =
      Rewritten(records, {[](int) { return true; }, [](int, Function&) {}});
  EXPECT_LT(BytesIn(records), most);
  EXPECT_EQ(Print(DecodeProgram(records, Stage::kLayout).value()),
            Print(Chain(large)));
  records.erase(records.begin());
  EXPECT_THAT(
      std::string(DecodeProgram(records, Stage::kLayout).status().message()),
      HasSubstr("must forward the records"));
}

TEST(LinkedProgram, OpensOnlyTheUnitsThatAPassMayChange) {
  CoreModule program = Chain("a");
  // Opening it would fail.
  program.functions().back().result = Layout::kFloat;
  std::vector<Record> records = EncodeProgram(program);
  std::vector<Record> out = Rewritten(
      records, {[](int index) { return index == 1; },
                [](int, Function& function) { function.title = "changed"; }});
  EXPECT_NE(out[1].payload, records[1].payload);
  EXPECT_EQ(out.back().payload, records.back().payload);
  EXPECT_FALSE(DecodeProgram(out, Stage::kLayout).ok());
}

TEST(LinkedProgram, DoesNotTrustTheSummaryOfAnEditedProgram) {
  CoreModule program = Chain("a");
  std::vector<Record> records = EncodeProgram(program);
  program.functions()[3].blocks[0].instructions[501].function = Symbol("f9");
  records[1] = EncodeProgram(program)[1];
  EXPECT_THAT(
      LinkedProgram::Read(records, Stage::kLayout)->summary().facts[3].calls,
      ElementsAre(9));
  records.pop_back();
  EXPECT_THAT(
      std::string(
          LinkedProgram::Read(records, Stage::kLayout).status().message()),
      HasSubstr("does not exist"));
}

TEST(LinkedProgram, AnyChangedByteOfASummaryIsRefusedOrHarmless) {
  CoreModule program = std::move(ParseCore(R"(
fn first(%x: ref) -> ref
  return (%x)
main fn main() -> ref
  %text: ref = constant "a"
  %same: ref = call first(%text)
  return (%same)
)")
                                     .value()[0]);
  std::vector<Record> records = EncodeProgram(program);
  std::string whole = records[0].payload;
  for (size_t at = 0; at < whole.size(); ++at) {
    records[0].payload = whole;
    records[0].payload[at] ^= 1;
    absl::StatusOr<LinkedProgram> read =
        LinkedProgram::Read(records, Stage::kLayout);
    if (!read.ok()) continue;
    EXPECT_EQ(Print(read->OpenAll().value()), Print(program));
    EXPECT_THAT(read->summary().facts[1].calls, ElementsAre(0));
  }
}

}  // namespace
}  // namespace dawn
