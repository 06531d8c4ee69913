#include "passes/layout/layout.h"
#include "passes/lib/runner/pass.h"

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kLayout,
       "Clones each generic function once for each layout that it is used at.",
       {{"--values", nullptr,
         "keep value layouts, which `flatten` must then take apart"}}},
      argc, argv, [](dawn::PassIo& io) {
        return dawn::WithProgram(io, [&](dawn::CoreModule& program) {
          dawn::CloneByLayout(program, io.command_line().Has("--values"));
          io.WriteProgram(program);
          return absl::OkStatus();
        });
      });
}
