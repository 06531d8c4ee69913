#include "passes/resumable/resumable.h"

#include "absl/algorithm/container.h"
#include "ir-schema/core/suspension.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/os/process_main.h"
#include "passes/resumable/frames.h"
#include "passes/resumable/marked_variables.h"
#include "passes/resumable/suspenders.h"

namespace dawn {
namespace {

// `suspend` and `delimit` must stay until the frames have been added.
bool IsLowered(const Instruction& instruction, bool has_frames) {
  bool needs_frames = instruction.Is(Primitive::kSuspend) ||
                      instruction.Is(Primitive::kDelimit);
  return IsControl(instruction) && (has_frames || !needs_frames);
}

// Gives the variable that has the primitive's result.
Var Lower(const Instruction& call, CoreBuilder& build) {
  Var first = call.arguments[0];
  // One that is still here is under no `delimit`, and so never runs.
  if (call.Is(Primitive::kSuspend)) return build.Undefined(call.layouts[0]);
  if (call.Is(Primitive::kBox)) return Box(first, build);
  if (call.Is(Primitive::kUnbox)) return Unbox(first, call.layouts[0], build);
  if (call.Is(Primitive::kClosureCapture))
    return build.Field(
        Intern(ShapeData{Symbol("closure"), 0, {Layout::kCode, Layout::kRef}}),
        first, 1);
  Vars arguments = call.arguments;
  arguments.insert(arguments.begin(), build.Field(BareClosure(), first, 0));
  arguments.push_back(build.Undefined(Layout::kRef));
  return build.Define(Layout::kRef,
                      {.op = Op::kCallCode, .arguments = arguments});
}

void LowerPrimitives(Function& function, bool has_frames) {
  CoreBuilder build(function);
  absl::flat_hash_map<Var, Var> results;
  for (BlockId block = kEntryBlock; block < function.blocks.size(); ++block) {
    for (Instruction& instruction : build.Reopen(block)) {
      build.set_line(instruction.line);
      if (IsLowered(instruction, has_frames)) {
        results[instruction.result] = Lower(instruction, build);
      } else {
        build.Add(std::move(instruction));
      }
    }
  }
  if (results.empty()) return;
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      for (Var& argument : instruction.arguments) {
        while (results.contains(argument)) argument = results[argument];
      }
    }
  }
  Compact(function);
}

}  // namespace

bool UsesControl(const Summary& summary) {
  return absl::c_any_of(summary.facts, [](const Facts& facts) {
    return facts.uses_control || facts.parts_suspend;
  });
}

void MakeResumable(const Summary& summary, CoreModule& program) {
  Suspenders suspenders(summary);
  for (int i = 0, count = static_cast<int>(program.functions().size());
       i < count; ++i) {
    Function& function = program.functions()[i];
    NotePosition(function.location);
    LowerPrimitives(function, false);
    if (!suspenders.NeedsFrame(i)) continue;
    RebindMarkedVariables(function, suspenders);
    AddFrames(function, suspenders, program);
  }
  for (Function& function : program.functions())
    LowerPrimitives(function, true);
}

}  // namespace dawn
