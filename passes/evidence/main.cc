#include "passes/evidence/evidence.h"
#include "passes/lib/runner/pass.h"

int main(int argc, char** argv) {
  return dawn::RunTypedPass(
      dawn::Stage::kEvidence,
      "Turns handlers into values that calls pass along.", argc, argv,
      [](const dawn::Declarations& declarations, dawn::TypedModule& module) {
        dawn::PassEvidence(declarations, module);
        return Encode(module);
      });
}
