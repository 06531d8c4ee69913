#include "passes/lib/runner/pass.h"
#include "passes/loops/loops.h"

int main(int argc, char** argv) {
  return dawn::RunUnitPass(dawn::Stage::kLoops,
                           "Turns self tail calls into jumps.", argc, argv,
                           dawn::PlanLoops);
}
