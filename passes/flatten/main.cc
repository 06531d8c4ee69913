#include "passes/flatten/flatten.h"
#include "passes/lib/runner/pass.h"

int main(int argc, char** argv) {
  return dawn::RunProgramPass(
      dawn::Stage::kFlatten,
      "Holds each small tuple, record and sum as its parts, with no object.",
      argc, argv, dawn::Flatten);
}
