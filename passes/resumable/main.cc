#include "passes/lib/runner/pass.h"
#include "passes/resumable/resumable.h"

int main(int argc, char** argv) {
  return dawn::RunProgramPass(
      dawn::Stage::kResumable,
      "Gives the functions that a control arm can suspend a way to resume.",
      argc, argv, dawn::MakeResumable);
}
