#include "passes/link/kernel.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "ir-schema/std_table.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

bool RecordsKernel(const Signature& function) {
  return function.kind == FunctionKind::kOrdinary &&
         function.parameters.empty() && function.generics.types.empty() &&
         function.generics.effects.empty() && function.row.empty() &&
         function.result->name == Std::kTileProg;
}

// Such as `src/kernels/add.dawn`'s `kernel`, which is `kernels/add.kernel`.
std::string WrittenName(const Signature& function) {
  std::vector<std::string> parts = absl::StrSplit(function.name.str(), ':');
  return parts.back();
}

}  // namespace

std::vector<std::string> KernelsIn(const Interface& module) {
  std::vector<std::string> kernels;
  for (const Signature& function : module.functions) {
    if (RecordsKernel(function)) kernels.push_back(WrittenName(function));
  }
  return kernels;
}

std::variant<Symbol, Diagnostic> FindKernel(const Declarations& declarations,
                                            const std::string& name) {
  auto refusal = [](std::string message, std::string hint) {
    return MakeDiagnostic(Code::kBadKernel, {}, std::move(message),
                          std::move(hint));
  };
  if (declarations.FindModule(NameOf(Std::kTileEmitModule)) == nullptr)
    return refusal(
        "a kernel is recorded with the package `tileir`, and the program has "
        "none",
        "make it a project, and run `dawnc add tileir` there");
  const Signature* found = nullptr;
  std::vector<std::string> kernels;
  // A package comes after its dependencies, so the last of a name is its own.
  for (const Interface& module : declarations.modules()) {
    for (const Signature& function : module.functions) {
      if (WrittenName(function) == name) found = &function;
    }
    for (const std::string& kernel : KernelsIn(module))
      kernels.push_back(kernel);
  }
  if (found != nullptr && RecordsKernel(*found)) return found->name;
  if (found != nullptr)
    return refusal(
        absl::StrCat(Quoted(name), " is a ",
                     Quoted(Print(found->AsType(), found->generics)),
                     ", and a kernel is a pure `fn() -> TileProg`"),
        "of the pair that `trace1` and its kin give, return the first");
  return refusal(
      "`--kernel` names " + Quoted(name) + ", and there is no such function",
      kernels.empty() ? "write a `fn() -> TileProg`, and name it as MODULE.FN"
                      : "the kernels are " + absl::StrJoin(kernels, ", "));
}

}  // namespace dawn
