#include "ir-schema/core/linked_program.h"
#include "passes/lib/native/represent.h"
#include "passes/lib/runner/pass.h"

namespace dawn {
namespace {

UnitPlan Plan(Summary&) {
  return {.may_change = [](int) { return true; },
          .rewrite = [](int, Function& function) { Represent(function); }};
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunUnitPass(
      dawn::Stage::kRepresent,
      "Spells out offsets, allocation and the tests of counts.", argc, argv,
      dawn::Plan);
}
