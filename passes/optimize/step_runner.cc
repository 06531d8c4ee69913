#include "passes/optimize/step_runner.h"

#include <string>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

std::string TextOf(const Function& function) {
  return absl::StrJoin(PrintParts(function), "");
}

// A function with the signature of `function`, and no code.
Function Declaration(const Function& function) {
  Function declaration{
      .name = function.name, .role = function.role, .result = function.result};
  Block& entry = declaration.blocks.emplace_back();
  for (Var parameter : function.parameters())
    entry.parameters.push_back(
        declaration.NewVar(function.variables[parameter]));
  entry.instructions.push_back({.op = Op::kUnreachable});
  return declaration;
}

// Takes time for the function alone, whatever the size of the program.
absl::Status VerifyIn(const CoreModule& program, const Function& function) {
  CoreModule excerpt;
  excerpt.Add(function);
  auto declare = [&](Symbol name, bool) {
    if (const Function* named = program.Find(name);
        named != nullptr && excerpt.Find(name) == nullptr)
      excerpt.Add(Declaration(*named));
  };
  ForEachReference(function, declare);
  declare(program.FindMain()->name, true);
  return Verify(excerpt, Stage::kOptimize);
}

}  // namespace

bool StepRunner::Run(OptimizerStep step, Function& function,
                     absl::FunctionRef<bool(Function&)> apply) {
  if (IsSkipped(step) || runs_ == controls_.limit || !status_.ok())
    return false;
  ++runs_;
  NotePosition(function.location);
  if (controls_.log != nullptr) {
    absl::FPrintF(controls_.log, "%d\t%s\t%s\t", runs_, InfoOf(step).name,
                  function.name.str());
    std::fflush(controls_.log);
  }
  std::string before = controls_.verifies ? TextOf(function) : "";
  bool changed = apply(function);
  if (controls_.log != nullptr)
    std::fputs(changed ? "changed\n" : "unchanged\n", controls_.log);
  if (changed) NoteNew(step, function);
  if (controls_.verifies && status_.ok() &&
      changed == (TextOf(function) == before))
    Blame(step, function,
          Failure(changed ? "it reports a change, and made none"
                          : "it made a change, and reports none"));
  return changed;
}

void StepRunner::NoteNew(OptimizerStep step, const Function& function) {
  if (controls_.dumped.contains(step)) Dump(step, function);
  if (!controls_.verifies || !status_.ok()) return;
  if (absl::Status fault = VerifyIn(program_, function); !fault.ok())
    Blame(step, function, fault);
}

void StepRunner::Dump(OptimizerStep step, const Function& function) const {
  absl::FPrintF(stderr, "# after `%s`\n%s\n", InfoOf(step).name,
                TextOf(function));
}

void StepRunner::Blame(OptimizerStep step, const Function& function,
                       const absl::Status& fault) {
  status_ = absl::InternalError(
      absl::StrCat("the step `", InfoOf(step).name, "` is wrong in ",
                   function.name.str(), ": ", fault.message()));
}

}  // namespace dawn
