#include "ir-schema/core/core.h"

#include "gmock/gmock.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/core_codec.h"
#include "passes/lib/eval/evaluator.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

CoreModule SumTo(int64_t n) {
  CoreModule program;
  AddTailRecursiveSum(program);
  CoreBuilder main = AddFunction(program, "main");
  main.Return(
      main.Call(Symbol("sum"), Layout::kInt,
                {main.Load(IntConstant(n)), main.Load(IntConstant(0))}));
  return program;
}

TEST(CoreCodec, KeepsAProgram) {
  CoreModule program = SumTo(3);
  EXPECT_EQ(Print(DecodeCore(Encode(program), Stage::kLink).value()),
            Print(program));
}

TEST(CoreCodec, AnyChangedByteIsRefusedOrStillValid) {
  Record record = Encode(SumTo(3));
  int refused = 0;
  for (char& byte : record.payload) {
    byte ^= 5;
    absl::StatusOr<CoreModule> decoded = DecodeCore(record, Stage::kLink);
    refused += decoded.ok() ? 0 : 1;
    EXPECT_TRUE(!decoded.ok() || !Print(*decoded).empty());
    byte ^= 5;
  }
  EXPECT_GT(refused, record.payload.size() / 2);
}

TEST(CoreVerifier, RefusesAUseThatItsDefinitionDoesNotDominate) {
  CoreModule program = SumTo(3);
  std::vector<Block>& blocks = program.functions()[0].blocks;
  blocks[2].terminator().arguments = {blocks[1].instructions[0].result};
  EXPECT_THAT(ResultAfter(Stage::kLink, program),
              HasSubstr("may be undefined"));
}

TEST(CoreVerifier, RefusesAWrongLayout) {
  CoreModule program;
  CoreBuilder main = AddFunction(program, "main");
  main.Return(main.Load(ByteConstant(1)));
  EXPECT_THAT(ResultAfter(Stage::kLink, program),
              HasSubstr("wrong number or layout"));
}

TEST(CoreVerifier, RefusesWhatAPassHasRemoved) {
  EXPECT_THAT(ResultAfter(Stage::kLoops, SumTo(3)),
              HasSubstr("self tail call"));
}

TEST(ControlFlow, FindsDominatorsAndLoops) {
  CoreModule program;
  CoreBuilder main = AddFunction(program, "main");
  main.function().blocks.resize(4);
  main.Jump(BlockId{1});
  main.MoveTo(BlockId{1});
  main.Branch(main.Load(ByteConstant(0)), BlockId{2}, BlockId{3});
  main.MoveTo(BlockId{2});
  main.Jump(BlockId{1});
  main.MoveTo(BlockId{3});
  main.Return(main.Load(IntConstant(0)));
  ControlFlow flow(main.function());
  EXPECT_TRUE(flow.Dominates(BlockId{1}, BlockId{3}));
  EXPECT_FALSE(flow.Dominates(BlockId{2}, BlockId{3}));
  EXPECT_THAT(flow.LoopDepths(), ElementsAre(0, 1, 1, 0));
}

TEST(Evaluator, RunsUntilItsFuelIsSpent) {
  CoreModule program = SumTo(1000);
  EXPECT_EQ(ResultAfter(Stage::kLink, program), "500500");
  Evaluator limited([&](Symbol name) { return program.Find(name); }, 100);
  EXPECT_TRUE(
      absl::IsResourceExhausted(limited.Run(*program.FindMain()).status()));
}

}  // namespace
}  // namespace dawn
