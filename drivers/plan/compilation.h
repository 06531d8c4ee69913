// From a command's options to the passes that it runs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/base/console.h"
#include "drivers/plan/backend.h"

namespace dawn {

// How far a command compiles.
enum class Goal { kCheck, kProgram, kTests };

// The options of every command with this goal.
std::vector<Flag> CompilerFlags(Goal goal);

inline constexpr Flag kInsertFlag{
    "--insert-after", "PASS=PATH",
    "run that program on the pass's output; may be repeated"};

class Compilation {
 public:
  // Fails for an option with a bad value.
  static absl::StatusOr<Compilation> Plan(const CommandLine& line, Goal goal,
                                          const Backend& backend,
                                          const BuildOptions& options);

  bool stops_early() const { return stops_early_; }
  const std::vector<Step>& steps() const { return steps_; }

  // The paths of the modules that it reads for the target. Those of a package
  // that is not the user's, or of std, name no file.
  absl::StatusOr<std::vector<std::string>> ListSources(
      const std::string& target) const;

  // Adds the commands that write what `Run` would give to the file `output`.
  absl::Status AddTo(Script& script, const std::string& target,
                     const std::string& output) const;

  // Gives the last pass's output, or logs the errors and gives nothing. With
  // no target, it compiles std and its tests.
  absl::StatusOr<std::optional<Stream>> Run(
      const std::optional<std::string>& target, ErrorLog& errors) const;

 private:
  // The index of the step that the value of `flag` names.
  absl::StatusOr<size_t> FindStep(absl::string_view flag,
                                  const std::string& name) const;

  absl::Status AddUsersPasses(const CommandLine& line);
  absl::StatusOr<std::string> RunWithJava(std::vector<Step> steps) const;

  std::vector<Step> steps_;
  PipelineOptions pipeline_options_;
  // Nothing when the backend has no Java.
  std::optional<std::vector<std::string>> class_path_;
  bool stops_early_ = false;
};

}  // namespace dawn
