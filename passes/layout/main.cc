#include "passes/layout/layout.h"
#include "passes/lib/runner/pass.h"

int main(int argc, char** argv) {
  return dawn::RunProgramPass(
      dawn::Stage::kLayout,
      "Clones each generic function once for each layout that it is used at.",
      argc, argv, dawn::CloneByLayout);
}
