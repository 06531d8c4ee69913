// The programs here are not verified: most have the fault that they test for.
#include <string>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "passes/lib/eval/evaluator.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// `body` starts with a fresh string in `%text`, which it owns.
std::string RunCounted(absl::string_view body) {
  CoreModule program = ProgramOf(absl::StrCat(R"(
    shape Box(ref) tag 0
    main fn main() -> int
      %zero: int = constant 0
      %one: int = constant 1
      %text: ref = primitive int_to_string(%one)
  )",
                                              body));
  Evaluator evaluator([&](Symbol name) { return program.Find(name); });
  evaluator.KeepCounts();
  absl::StatusOr<Value> value = evaluator.Run(*program.FindMain());
  return value.ok() ? Print(ToConstant(*value))
                    : std::string(value.status().message());
}

TEST(Counts, AFieldOutlivesItsObjectWhenItIsKept) {
  EXPECT_EQ(RunCounted(R"(
      %box: ref = construct Box(%text)
      %part: ref = field Box(%box) [0]
      %token: ref = release Box(%box) [0]
      %size: int = primitive string_size(%part)
      %again: ref = reuse Box(%token, %part)
      drop (%again)
      return (%size))"),
            "1");
}

TEST(Counts, ADoubleDrop) {
  EXPECT_THAT(RunCounted("drop (%text)\n drop (%text) @7\n return (%one)"),
              "double drop of %2: `drop` in main, line 7");
}

TEST(Counts, ADropOfWhatAnObjectTook) {
  EXPECT_THAT(RunCounted(R"(
      %box: ref = construct Box(%text)
      drop (%text)
      drop (%box)
      return (%one))"),
              StartsWith("double drop of a value that was still to be held"));
}

TEST(Counts, AUseOfAFieldOfAFreedObject) {
  EXPECT_THAT(RunCounted(R"(
      %box: ref = construct Box(%text)
      %part: ref = field Box(%box) [0]
      drop (%box)
      %size: int = primitive string_size(%part)
      return (%size))"),
              StartsWith("use after free of %4"));
}

TEST(Counts, AUseOfAnElementThatAnUpdateInPlaceLetGo) {
  EXPECT_THAT(RunCounted(R"(
      %list: ref = array(%text)
      %element: ref = primitive array_get <ref>(%list, %zero)
      %empty: ref = primitive array_truncate <ref>(%list, %zero)
      %size: int = primitive string_size(%element)
      drop (%empty)
      return (%size))"),
              StartsWith("use after free"));
}

TEST(Counts, AnUpdateLeavesASharedArrayAndItsSliceAlone) {
  EXPECT_EQ(RunCounted(R"(
      %list: ref = array(%text)
      dup (%list)
      %slice: ref = primitive array_slice <ref>(%list, %zero, %one)
      %empty: ref = primitive array_truncate <ref>(%list, %zero)
      drop (%empty)
      %element: ref = primitive array_get <ref>(%slice, %zero)
      %size: int = primitive string_size(%element)
      drop (%slice)
      return (%size))"),
            "1");
}

TEST(Counts, AUseOfWhatAPrimitiveConsumed) {
  EXPECT_THAT(RunCounted(R"(
      %longer: ref = primitive string_push_byte(%text, %one)
      drop (%longer)
      %size: int = primitive string_size(%text)
      return (%size))"),
              StartsWith("use after free of %2"));
}

TEST(Counts, ALeak) {
  EXPECT_EQ(RunCounted("return (%one)"),
            "leak: the program ends with 1 reference that it never dropped");
}

TEST(Counts, ATokenThatIsLostOrUsedTwice) {
  std::string release = R"(
      %box: ref = construct Box(%text)
      %token: ref = release Box(%box)
  )";
  EXPECT_THAT(RunCounted(release + "return (%one)"), StartsWith("leak"));
  EXPECT_EQ(RunCounted(release + "free (%token)\n return (%one)"), "1");
  EXPECT_THAT(
      RunCounted(release + "free (%token)\n free (%token)\n return (%one)"),
      StartsWith("double drop"));
}

TEST(Counts, ADropOfAConstantThatWasNotCounted) {
  EXPECT_THAT(RunCounted(R"(
      drop (%text)
      %constant: ref = constant "a"
      drop (%constant)
      return (%one))"),
              HasSubstr("dropped 1 reference that it never owned"));
}

TEST(Counts, ACycleThroughACellAndTheRootAreNoLeaks) {
  EXPECT_EQ(RunCounted(R"(
      %cell: ref = primitive cell_new <ref>(%text)
      dup (%cell)
      %set: byte = primitive cell_set <ref>(%cell, %cell)
      %rooted: byte = primitive root_set(%cell)
      return (%one))"),
            "1");
}

// Making `%other` starts a search for cycles, as `%room` has taken much memory.
std::string UseAfterSearch(absl::string_view keep) {
  return RunCounted(absl::StrCat(R"(
      %nothing: ref = undefined
      dup (%nothing)
      %cell: ref = primitive cell_new <ref>(%nothing)
      dup (%cell)
      %box: ref = construct Box(%cell)
      %big: int = constant 100000
      %watched: ref = primitive cell_new_watched <ref>(%box)
      %room: ref = primitive array_filled <int>(%big, %zero)
      %set: byte = primitive cell_set <ref>(%cell, %watched)
  )",
                                 keep, R"(
      drop (%cell)
      %other: ref = primitive cell_new_watched <ref>(%text)
      %tag: int = tag (%box)
      drop (%cell)
      drop (%other)
      drop (%room)
      return (%one))"));
}

TEST(Counts, ACycleThroughAWatchedCellIsFreedUnlessSomethingHoldsIt) {
  EXPECT_THAT(UseAfterSearch(""), StartsWith("use after free"));
  EXPECT_EQ(UseAfterSearch("dup (%cell)"), "1");
}

std::string RunAtCompileTime(absl::string_view text) {
  CoreModule program = ProgramOf(text);
  absl::StatusOr<Value> value =
      Evaluator([&](Symbol name) { return program.Find(name); }, INT64_MAX)
          .Run(*program.FindMain());
  return value.ok() ? Print(ToConstant(*value))
                    : std::string(value.status().message());
}

TEST(Memory, AHugeArrayIsRefusedBeforeItIsMade) {
  EXPECT_EQ(RunAtCompileTime(R"(
    main fn main() -> ref
      %length: int = constant 4000000000000
      %array: ref = primitive array_filled <int>(%length, %length)
      return (%array))"),
            "it takes more than 1 GiB of memory");
}

TEST(Memory, StringsViewsArraysAndObjectsAllGiveTheirBytesBack) {
  int64_t before = bytes_in_values;
  EXPECT_EQ(RunAtCompileTime(R"(
    shape Four(ref, ref, ref, ref) tag 0
    main fn main() -> int
      %zero: int = constant 0
      %one: int = constant 1
      %start: ref = constant ""
      %none: ref = primitive array_new <ref>(%zero)
      jump (%start, %none) -> loop
    loop(%text: ref, %list: ref):
      %longer: ref = primitive string_push_byte(%text, %one)
      %size: int = primitive string_size(%longer)
      %tail: ref = primitive string_slice(%longer, %one, %size)
      %four: ref = construct Four(%text, %longer, %tail, %start)
      %more: ref = primitive array_push <ref>(%list, %four)
      switch (%size) [1000] -> done, again
    again:
      jump (%longer, %more) -> loop
    done:
      return (%size))"),
            "1000");
  EXPECT_EQ(bytes_in_values, before);
}

TEST(Memory, EachKindOfValueCounts) {
  int64_t before = bytes_in_values;
  Value text = ValueOfLeaf(TextConstant(Symbol(std::string(5000, 'a'))));
  EXPECT_NEAR(bytes_in_values - before, 5000, 100);
  Value array = ArrayValue(Elements(1000));
  EXPECT_NEAR(bytes_in_values - before, 5000 + 1000 * sizeof(Value), 300);
}

}  // namespace
}  // namespace dawn
