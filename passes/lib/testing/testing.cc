#include "passes/lib/testing/testing.h"

#include "passes/lib/eval/evaluator.h"
#include "passes/lib/os/process_main.h"

namespace dawn {

CoreModule ProgramOf(absl::string_view text) {
  return std::move(ParseCore(text).value().at(0));
}

CoreBuilder AddFunction(CoreModule& program, const char* name,
                        int type_parameter_count) {
  Symbol symbol(name);
  return CoreBuilder(
      program.Add({.name = symbol,
                   .role = symbol == "main" ? Role::kMain : Role::kOrdinary,
                   .type_parameter_count = type_parameter_count,
                   .result = Layout::kInt}));
}

Shape MakeShape(const char* name, int tag, Layouts fields) {
  return Intern(ShapeData{Symbol(name), tag, std::move(fields)});
}

void AddTailRecursiveSum(CoreModule& program) {
  CoreBuilder sum = AddFunction(program, "sum");
  Var n = sum.AddParameter(kEntryBlock, Layout::kInt);
  Var total = sum.AddParameter(kEntryBlock, Layout::kInt);
  BlockId more = sum.function().NewBlock();
  BlockId done = sum.function().NewBlock();
  sum.Branch(sum.Prim(Primitive::kIntLess, {sum.Load(IntConstant(0)), n}), more,
             done);
  sum.MoveTo(more);
  Var less = sum.Prim(Primitive::kIntSubtract, {n, sum.Load(IntConstant(1))});
  Var more_total = sum.Prim(Primitive::kIntAdd, {total, n});
  sum.Return(sum.Define(Layout::kInt, {.op = Op::kCall,
                                       .arguments = {less, more_total},
                                       .function = Symbol("sum")}));
  sum.MoveTo(done);
  sum.Return(total);
}

void RunOnUnits(UnitPlan (*plan)(Summary&), Stage stage, CoreModule& program) {
  LinkedProgram linked =
      LinkedProgram::Read(EncodeProgram(program), Previous(stage)).value();
  std::vector<Record> records;
  absl::Status status = linked.Rewrite(
      plan(linked.summary()),
      [&](Record record) { records.push_back(std::move(record)); });
  if (!status.ok()) FailInternally(status.message());
  program = DecodeProgram(records, stage).value();
}

int CountOps(const CoreModule& program, Op op, const char* function) {
  int count = 0;
  for (const Function& one : program.functions()) {
    if (function != nullptr && one.name != function) continue;
    for (const Block& block : one.blocks) {
      for (const Instruction& instruction : block.instructions)
        count += instruction.Is(op) ? 1 : 0;
    }
  }
  return count;
}

std::string ResultAfter(Stage stage, const CoreModule& program) {
  if (absl::Status status = Verify(program, stage); !status.ok())
    return std::string(status.message());
  Evaluator evaluator([&](Symbol name) { return program.Find(name); });
  if (HasPassed(stage, Stage::kOwn)) evaluator.KeepCounts();
  absl::StatusOr<Value> value = evaluator.Run(*program.FindMain());
  return value.ok() ? Print(ToConstant(*value))
                    : std::string(value.status().message());
}

}  // namespace dawn
