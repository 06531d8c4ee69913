#include "passes/lib/pass.h"
#include "passes/optimize/optimize.h"

int main(int argc, char** argv) {
  return dawn::RunProgramPass(
      dawn::Stage::kOptimize,
      "Inlines, folds, clones on known closures, and unboxes.", argc, argv,
      dawn::Optimize);
}
