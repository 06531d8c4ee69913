#include "passes/lib/runner/pass.h"
#include "passes/split/split.h"

int main(int argc, char** argv) {
  return dawn::RunProgramPass(dawn::Stage::kSplit,
                              "Outlines what is too large for a JVM method.",
                              argc, argv, dawn::Split);
}
