#include "passes/lib/runner/pass.h"
#include "passes/own/own.h"

int main(int argc, char** argv) {
  return dawn::RunUnitPass(
      dawn::Stage::kOwn,
      "Adds reference counting, with borrowing and reuse in place.", argc, argv,
      dawn::PlanOwnership);
}
