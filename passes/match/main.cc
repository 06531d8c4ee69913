#include "ir-schema/core/core_codec.h"
#include "passes/lib/runner/pass.h"
#include "passes/match/match.h"

namespace dawn {
namespace {

Record Rewrite(const CommandLine& line, const Declarations& declarations,
               TypedModule& module) {
  return Encode(line.Has("--debug") ? LowerToCoreWithMarks(declarations, module)
                                    : LowerToCore(declarations, module));
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunTypedPass(
      {dawn::Stage::kMatch,
       "Lowers Typed to Core, with a decision tree for each match.",
       {{"--debug", nullptr, "mark the variables and lines, for a debugger"}}},
      argc, argv, dawn::Rewrite);
}
