#include "passes/lib/runner/pass.h"
#include "passes/unwind/unwind.h"

int main(int argc, char** argv) {
  return dawn::RunUnitPass(dawn::Stage::kUnwind,
                           "Turns raise and try into a flag that callers test.",
                           argc, argv, dawn::PlanUnwind);
}
