#include "ir-schema/core/core_codec.h"
#include "passes/lib/runner/pass.h"
#include "passes/match/match.h"

int main(int argc, char** argv) {
  return dawn::RunTypedPass(
      dawn::Stage::kMatch,
      "Lowers Typed to Core, with a decision tree for each match.", argc, argv,
      [](const dawn::Declarations& declarations, dawn::TypedModule& module) {
        return Encode(dawn::LowerToCore(declarations, module));
      });
}
