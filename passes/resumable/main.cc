#include "ir-schema/core/linked_program.h"
#include "passes/lib/runner/pass.h"
#include "passes/resumable/resumable.h"

namespace dawn {
namespace {

absl::Status Run(PassIo& io) {
  return WithUnits(io, [&](LinkedProgram& linked) -> absl::Status {
    if (!UsesControl(linked.summary())) {
      linked.Forward([&](const Record& record) { io.Write(record); });
      return absl::OkStatus();
    }
    // Twins are new functions, so the program needs a new summary.
    ASSIGN_OR_RETURN(CoreModule program, linked.OpenAll());
    MakeResumable(linked.summary(), program);
    io.WriteProgram(program);
    return absl::OkStatus();
  });
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kResumable,
       "Gives the functions that a control arm can suspend a way to resume."},
      argc, argv, dawn::Run);
}
