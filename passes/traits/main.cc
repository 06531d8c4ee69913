#include "passes/lib/runner/pass.h"
#include "passes/traits/traits.h"

int main(int argc, char** argv) {
  return dawn::RunTypedPass(
      dawn::Stage::kTraits,
      "Writes derived methods, and passes dictionaries for bounds.", argc, argv,
      [](const dawn::Declarations& declarations, dawn::TypedModule& module) {
        dawn::PassDictionaries(declarations, module);
        return Encode(module);
      });
}
