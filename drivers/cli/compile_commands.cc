#include "drivers/cli/compile_commands.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/cli/coverage.h"
#include "drivers/cli/diagnostics_json.h"
#include "drivers/cli/spare_inputs.h"
#include "drivers/plan/print_plan.h"
#include "drivers/plan/run_parts.h"
#include "drivers/plan/run_plan.h"
#include "drivers/serve/site_command.h"
#include "drivers/targets/planner.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/process.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

// Prints the errors, or that there are none, and gives the exit code.
absl::StatusOr<int> Report(const Request& request, const ErrorLog& errors) {
  bool is_clean = errors.diagnostics().empty();
  if (request.reports_json) {
    RETURN_IF_ERROR(PrintOutput(DiagnosticsAsJson(errors.diagnostics())));
  } else if (is_clean) {
    RETURN_IF_ERROR(PrintOutput("ok\n"));
  } else {
    errors.Print();
  }
  return is_clean ? kExitOk : kExitProgramError;
}

absl::Status CheckOne(const std::string& operand, const Project& project,
                      const BuildOptions& options, ErrorLog& errors) {
  ASSIGN_OR_RETURN(std::optional<Inputs> inputs,
                   GatherInputs(operand, project, *options.target, errors));
  if (!inputs) return absl::OkStatus();
  ASSIGN_OR_RETURN(Plan plan, MakePlan(options, *inputs));
  return Compile(plan, errors).status();
}

absl::StatusOr<int> CheckAll(const Request& request) {
  // A misspelt operand is told before any work.
  std::vector<Project> projects;
  for (const std::string& operand : request.operands) {
    ASSIGN_OR_RETURN(projects.emplace_back(), Project::Find(operand));
  }
  ErrorLog errors;
  for (size_t i = 0; i < projects.size(); ++i) {
    absl::Status status =
        CheckOne(request.operands[i], projects[i], request.options, errors);
    if (!status.ok()) errors.Print();
    RETURN_IF_ERROR(status);
  }
  return Report(request, errors);
}

// Nothing when it logged errors.
absl::StatusOr<std::optional<Inputs>> InputsOf(const Request& request,
                                               ErrorLog& errors) {
  if (request.operands.empty()) return Inputs();
  const std::string& operand = request.operands[0];
  ASSIGN_OR_RETURN(Project project, Project::Find(operand));
  return GatherInputs(operand, project, *request.options.target, errors);
}

// The code of `emit-x64` has one thread, so a program that offers jobs is worth
// the wait for C, if there is a compiler.
bool WantsAllCores(const Request& request,
                   const std::vector<ArtifactFile>& objects) {
  return request.verb == Verb::kRun &&
         request.options.target == &kQuickTarget &&
         std::ranges::any_of(objects,
                             [](const ArtifactFile& object) {
                               return absl::StrContains(object.content,
                                                        "dawn_job_offer");
                             }) &&
         !FindProgram("cc").empty();
}

absl::StatusOr<int> RunProgram(const Request& request, const Inputs& inputs,
                               const Stream& stream) {
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(stream));
  if (WantsAllCores(request, files)) {
    Request through_c = request;
    through_c.options.is_quick = false;
    through_c.options.target = &kNativeTarget;
    return Serve(through_c);
  }
  // The operand stands in for the program's name.
  Command command = request.program_arguments;
  command.insert(command.begin(),
                 inputs.operand.empty() ? "std" : inputs.operand);
  return request.options.target->run(files, request.options, inputs, command);
}

absl::StatusOr<std::optional<Stream>> CompileAll(const Plan& plan,
                                                 ErrorLog& errors) {
  return plan.is_in_parts ? CompileInParts(plan, errors)
                          : Compile(plan, errors);
}

std::string CoverageOutput(const Request& request, const Inputs& inputs) {
  constexpr char kName[] = "lcov.info";
  std::filesystem::path path = request.coverage_output;
  if (path.empty()) return (inputs.project.folder / kName).lexically_normal();
  std::error_code error;
  bool is_folder =
      std::filesystem::is_directory(path, error) || !path.has_filename();
  return is_folder ? path / kName : path;
}

absl::StatusOr<int> TestWithCoverage(const Request& request,
                                     const Inputs& inputs, Plan plan) {
  std::string output = CoverageOutput(request, inputs);
  RETURN_IF_ERROR(CheckSparesInputs({output}, plan, request.options, inputs));
  ErrorLog errors;
  CoverageRun coverage;
  ASSIGN_OR_RETURN(bool is_sound, coverage.CompileModules(plan, errors));
  if (!is_sound) return Report(request, errors);
  ASSIGN_OR_RETURN(std::optional<Stream> stream, CompileAll(plan, errors));
  if (!stream) return Report(request, errors);
  return coverage.RunAndReport(
      [&] { return RunProgram(request, inputs, *stream); }, output);
}

}  // namespace

absl::StatusOr<int> Serve(const Request& request) {
  const BuildOptions& options = request.options;
  if (request.verb == Verb::kCheck && options.ir_output.empty())
    return CheckAll(request);
  if (!request.site.empty())
    return BuildAppSite(request.operands[0], options, request.site);

  ErrorLog errors;
  ASSIGN_OR_RETURN(std::optional<Inputs> inputs, InputsOf(request, errors));
  if (!inputs) return Report(request, errors);
  ASSIGN_OR_RETURN(Plan plan, MakePlan(options, *inputs));
  if (request.counts_coverage) {
    BuildOptions counting = options;
    ASSIGN_OR_RETURN(counting.covered_package, OwnPackageOf(plan));
    ASSIGN_OR_RETURN(plan, MakePlan(counting, *inputs));
    if (!options.stop_after) return TestWithCoverage(request, *inputs, plan);
  }
  if (request.prints_script) {
    RETURN_IF_ERROR(
        CheckSparesInputs(OutputsOf(plan, nullptr), plan, options, *inputs));
    ASSIGN_OR_RETURN(std::string script, ScriptFor(plan));
    return Printed(script);
  }

  ASSIGN_OR_RETURN(std::optional<Stream> stream, CompileAll(plan, errors));
  if (!stream) return Report(request, errors);
  if (plan.actions.empty()) return RunProgram(request, *inputs, *stream);
  RETURN_IF_ERROR(
      CheckSparesInputs(OutputsOf(plan, &*stream), plan, options, *inputs));
  RETURN_IF_ERROR(Deliver(plan, *stream));
  if (!request.output_note.empty())
    PrintError(absl::StrCat("note: ", request.output_note, "\n"));
  return kExitOk;
}

}  // namespace dawn
