#include "passes/lib/runner/pass.h"
#include "passes/parse/parse.h"

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kParse,
       "Parses each module, and recovers after a syntax error."},
      argc, argv, [](dawn::PassIo& io) {
        return io.ForEachRecord(
            [&](const dawn::Record& record) -> absl::Status {
              // `check` takes it for a module that is compiled already.
              if (record.kind == dawn::RecordKind::kInterface) io.Write(record);
              if (record.kind != dawn::RecordKind::kSource)
                return absl::OkStatus();
              ASSIGN_OR_RETURN(dawn::Source source, dawn::DecodeSource(record));
              std::vector<dawn::Diagnostic> diagnostics;
              dawn::SyntaxModule module =
                  dawn::Parse(std::move(source), diagnostics);
              for (const dawn::Diagnostic& diagnostic : diagnostics)
                io.Report(diagnostic);
              io.Write(Encode(module));
              return absl::OkStatus();
            });
      });
}
