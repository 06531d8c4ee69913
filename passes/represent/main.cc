#include "ir-schema/core/linked_program.h"
#include "passes/lib/runner/pass.h"

int main(int argc, char** argv) {
  return dawn::RunUnitPass(
      dawn::Stage::kRepresent,
      "Spells out offsets, allocation and the tests of counts.", argc, argv,
      [](dawn::Summary&) {
        return dawn::UnitPlan{.may_change = [](int) { return false; }};
      });
}
