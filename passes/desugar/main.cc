#include "passes/desugar/coverage.h"
#include "passes/desugar/desugar.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

Record Rewrite(const CommandLine& line, const Declarations& declarations,
               TypedModule& module) {
  if (std::optional<std::string> package = line.Get("--coverage")) {
    const Interface* interface = declarations.FindModule(module.module);
    if (interface != nullptr && interface->package.str() == *package)
      AddCounters(module);
  }
  Desugar(declarations, module);
  return Encode(module);
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunTypedPass(
      {dawn::Stage::kDesugar,
       "Rewrites the convenient forms into calls, matches and labels.",
       {{"--coverage", "PACKAGE",
         "count what runs of that package; one with no name is the empty "
         "word"}}},
      argc, argv, dawn::Rewrite);
}
