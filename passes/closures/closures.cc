#include "passes/closures/closures.h"

#include <algorithm>
#include <utility>

#include "passes/lib/core/core_builder.h"

namespace dawn {
namespace {

Shape ClosureShape(const Function& function, std::span<const Var> captures) {
  ShapeData shape{.name = Symbol("closure"), .fields = {Layout::kCode}};
  for (Var capture : captures)
    shape.fields.push_back(function.variables[capture]);
  return Intern(std::move(shape));
}

Symbol EntryFor(const Function& body, size_t capture_count,
                CoreModule& program) {
  Symbol name = Suffixed(body.name, absl::StrCat("$entry", capture_count));
  if (program.Find(name) != nullptr) return name;
  CoreBuilder build(program.Add(DerivedFrom(body, Derivation::kAdapter, name)));
  build.function().attributes.cannot_fail = body.attributes.cannot_fail;
  build.set_line(body.location.line);
  Shape shape =
      ClosureShape(body, std::span(body.parameters()).first(capture_count));
  Var closure = build.AddParameter(kEntryBlock, Layout::kRef);
  Vars arguments;
  for (int i = 0; i < body.parameters().size(); ++i) {
    arguments.push_back(
        i < capture_count
            ? build.Field(shape, closure, i + 1)
            : build.AddParameter(kEntryBlock,
                                 body.variables[body.parameters()[i]]));
  }
  build.Return(
      build.Call(body.name, body.result, arguments, OwnTypeArguments(body)));
  return name;
}

bool UsesClosure(const Instruction& instruction) {
  return instruction.Is(Op::kLambda) || instruction.Is(Op::kApply);
}

void Convert(Instruction instruction, CoreBuilder& build, CoreModule& program) {
  Vars& arguments = instruction.arguments;
  build.set_line(instruction.line);
  if (instruction.Is(Op::kLambda)) {
    Symbol entry = EntryFor(*program.Find(instruction.function),
                            arguments.size(), program);
    instruction.shape = ClosureShape(build.function(), arguments);
    arguments.insert(
        arguments.begin(),
        build.Define(Layout::kCode,
                     {.op = Op::kCode,
                      .function = entry,
                      .layouts = std::exchange(instruction.layouts, {})}));
    instruction.op = Op::kConstruct;
    instruction.function = Symbol();
  } else if (instruction.Is(Op::kApply)) {
    arguments.insert(
        arguments.begin(),
        build.Field(ClosureShape(build.function(), {}), arguments[0], 0));
    instruction.op = Op::kCallCode;
  }
  build.Add(std::move(instruction));
}

}  // namespace

void ConvertClosures(CoreModule& program) {
  for (size_t i = 0, count = program.functions().size(); i < count; ++i) {
    Function& function = program.functions()[i];
    CoreBuilder build(function);
    for (BlockId block = kEntryBlock; block < function.blocks.size(); ++block) {
      if (std::ranges::none_of(function.blocks[block].instructions,
                               UsesClosure))
        continue;
      for (Instruction& instruction : build.Reopen(block))
        Convert(std::move(instruction), build, program);
    }
  }
}

}  // namespace dawn
