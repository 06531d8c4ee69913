#include "passes/lib/runner/pass.h"

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kEmitX64, "Writes the program as an ELF object."}, argc,
      argv,
      [](dawn::PassIo&) { return dawn::Failure("it writes no code yet"); });
}
