#include "passes/closures/closures.h"
#include "passes/lib/runner/pass.h"

int main(int argc, char** argv) {
  return dawn::RunProgramPass(
      dawn::Stage::kClosures,
      "Makes each function value a code label with its captures.", argc, argv,
      dawn::ConvertClosures);
}
