// From a command's options to the passes that it runs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/backend.h"
#include "drivers/console.h"

namespace dawn {

// How far a command compiles.
enum class Goal { kCheck, kProgram, kTests };

// The options of every command with this goal.
std::vector<Flag> CompilerFlags(Goal goal);

class Compilation {
 public:
  // Fails for an option with a bad value.
  static absl::StatusOr<Compilation> Plan(const CommandLine& line, Goal goal,
                                          const Backend& backend,
                                          const BuildOptions& options);

  bool stops_early() const { return stops_early_; }

  // Gives the last pass's output, or logs the errors and gives nothing. With
  // no target, it compiles std and its tests.
  absl::StatusOr<std::optional<Stream>> Run(
      const std::optional<std::string>& target, ErrorLog& errors) const;

 private:
  // The index of the step that the value of `flag` names.
  absl::StatusOr<size_t> FindStep(absl::string_view flag,
                                  const std::string& name) const;

  absl::StatusOr<std::string> RunWithJava(std::vector<Step> steps) const;

  std::vector<Step> steps_;
  PipelineOptions pipeline_options_;
  // Nothing when the backend has no Java.
  std::optional<std::vector<std::string>> class_path_;
  bool stops_early_ = false;
};

}  // namespace dawn
