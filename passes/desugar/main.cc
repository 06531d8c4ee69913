#include "passes/desugar/desugar.h"
#include "passes/lib/runner/pass.h"

int main(int argc, char** argv) {
  return dawn::RunTypedPass(
      dawn::Stage::kDesugar,
      "Rewrites the convenient forms into calls, matches and labels.", argc,
      argv,
      [](const dawn::Declarations& declarations, dawn::TypedModule& module) {
        dawn::Desugar(declarations, module);
        return Encode(module);
      });
}
