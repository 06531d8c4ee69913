// The pass contract: IR on stdin, IR on stdout, `--help`, and the exit codes.
// docs/internals/architecture.md describes it.
#pragma once

#include <functional>
#include <vector>

#include "ir-schema/core/core.h"
#include "ir-schema/stream/stream.h"
#include "ir-schema/typed/typed.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

class Declarations;
class LinkedProgram;
struct Summary;
struct UnitPlan;

inline constexpr Flag kDependencyFlag{
    "--dep", "FILE", "a package that `fold` wrote; may be repeated"};

// A running pass's input and output.
class PassIo {
 public:
  PassIo(Stage stage, CommandLine command_line)
      : stage_(stage), command_line_(std::move(command_line)) {}

  const CommandLine& command_line() const { return command_line_; }
  Stage input_stage() const { return input_stage_; }
  // The records of every `--dep` file.
  absl::StatusOr<std::vector<Record>> ReadDependencies() const;

  // Calls `handle` on each record of the input but diagnostics, which it
  // forwards. After a diagnostic, a pass later than `check` is handed nothing.
  absl::Status ForEachRecord(
      const std::function<absl::Status(const Record&)>& handle);

  // From `check` on, does nothing once there has been a diagnostic.
  void Write(const Record& record);
  // Writes a linked program.
  void WriteProgram(const CoreModule& program);
  void Report(const Diagnostic& diagnostic);
  bool has_errors() const { return has_errors_; }

  // Reads and writes the header.
  absl::Status Begin();
  absl::Status End();

 private:
  Stage stage_;
  CommandLine command_line_;
  StreamReader reader_{stdin};
  Stage input_stage_ = Stage::kLoad;
  bool has_errors_ = false;
};

struct PassDefinition {
  Stage stage;
  // One sentence for `--help`.
  const char* job;
  std::vector<Flag> flags;
};

// The whole `main` of a pass. A failed status is misuse or bad IR.
int RunPass(const PassDefinition& pass, int argc, char** argv,
            const std::function<absl::Status(PassIo&)>& body);

// For a pass that rewrites one Typed module at a time. `rewrite` sees the
// declarations of that module and all before it, and gives the module's record.
int RunTypedPass(
    Stage stage, const char* job, int argc, char** argv,
    const std::function<Record(const Declarations&, TypedModule&)>& rewrite);

// The same for a pass that has flags of its own.
int RunTypedPass(
    PassDefinition pass, int argc, char** argv,
    const std::function<Record(const CommandLine&, const Declarations&,
                               TypedModule&)>& rewrite);

// The same for one Core module at a time, between `match` and `link`.
int RunCorePass(
    Stage stage, const char* job, int argc, char** argv,
    const std::function<Record(const Declarations&, CoreModule&)>& rewrite);

// Reads the linked program, if it has no errors, and hands it to `handle`.
absl::Status WithProgram(
    PassIo& io, const std::function<absl::Status(CoreModule&)>& handle);

// For a pass that rewrites the linked program.
int RunProgramPass(Stage stage, const char* job, int argc, char** argv,
                   void (*rewrite)(CoreModule&));

// The same as `WithProgram`, but no unit has been opened yet.
absl::Status WithUnits(
    PassIo& io, const std::function<absl::Status(LinkedProgram&)>& handle);

// For a pass that rewrites the linked program's functions one by one. `plan`
// reads the summary, and makes it true of the pass's output.
int RunUnitPass(Stage stage, const char* job, int argc, char** argv,
                UnitPlan (*plan)(Summary&));

}  // namespace dawn
