#include "drivers/explore/build.h"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "drivers/explore/listing.h"
#include "drivers/packages/jdk.h"
#include "drivers/packages/package_store.h"
#include "drivers/plan/shared_file.h"
#include "drivers/targets/planner.h"
#include "ir-schema/base/status.h"
#include "ir-schema/typed/typed.h"
#include "passes/fold/fold.h"
#include "passes/link/kernel.h"

namespace dawn {
namespace {

constexpr char kNoMain[] = "error[E0007]";
constexpr char kNoKernel[] =
    "This program has no kernel, which is a pure `fn() -> TileProg`. The "
    "example \"A GPU kernel\" has one.\n";

// Adds the stubs and the jars that are at hand. `load` reports a package that
// is not.
absl::Status AddDependencies(Inputs& inputs) {
  if (!inputs.project.has_src()) return absl::OkStatus();
  ASSIGN_OR_RETURN(
      std::unique_ptr<PackageGraph> graph,
      PackageStore(/*may_download=*/false).Resolve(inputs.project.folder));
  if (!graph->diagnostics().empty()) return absl::OkStatus();
  ErrorLog unheard;
  ASSIGN_OR_RETURN(
      std::optional<Inputs> gathered,
      GatherInputs(inputs.operand, inputs.project, kNativeTarget, unheard));
  if (gathered) inputs = *std::move(gathered);
  inputs.libraries = KeptJars(CoordinatesOf(*graph));
  return absl::OkStatus();
}

// The indexes of Java's classes last as long as `cache`.
absl::StatusOr<Inputs> InputsFor(const Session& session,
                                 const EditedProgram& program,
                                 const Target& target, Cache& cache) {
  Inputs inputs{program.operand, program.project};
  if (!target.has_java && &target != &kWasmTarget) return inputs;
  RETURN_IF_ERROR(AddDependencies(inputs));
  ASSIGN_OR_RETURN(LoadedProgram loaded, Load(program.OptionsToLoad(session)));
  if (&target == &kWasmTarget) {
    std::set<std::string> imported;
    for (const Source& source : loaded.sources) {
      if (!source.is_local) imported.insert(source.package.str());
    }
    return WithShippedPackages(inputs, target, imported);
  }
  if (std::ranges::any_of(loaded.sources, &Source::uses_java)) {
    RETURN_IF_ERROR(cache.Open());
    ASSIGN_OR_RETURN(inputs.java_indexes,
                     IndexJava(WholeClassPath(session.options, inputs), cache));
  }
  return inputs;
}

// Where the explorer wants more of a pass than a build does, or less.
void Adapt(Step& step, const BuildOptions& options) {
  if (step.is_foreign()) return;
  if (step.stage == Stage::kOptimize && options.insertions.empty()) {
    // Inlined code keeps its own lines. A user's pass need not know of them.
    step.arguments.emplace_back("--trace-calls");
  } else if (step.stage == Stage::kEmitJvm) {
    // The program's classes, and no runtime.
    step.arguments.clear();
  } else if (step.stage == Stage::kEmitTile) {
    // With fuel, the page's code can do no more here than a constant can.
    step.arguments = {"--format=mlir",
                      "--comptime-fuel=" + options.comptime_fuel.value_or(
                                               absl::StrCat(kDefaultFuel))};
  }
}

absl::StatusOr<std::vector<PassRun>> PlanRuns(const BuildOptions& options,
                                              const Inputs& inputs) {
  ASSIGN_OR_RETURN(Plan plan, MakePlan(options, inputs));
  std::vector<PassRun> runs;
  for (const Step& step : plan.passes)
    Adapt(runs.emplace_back(PassRun{step}).step, options);
  return runs;
}

size_t IndexOfLink(std::span<const PassRun> runs) {
  size_t link = 0;
  while (runs[link].step.stage != Stage::kLink) ++link;
  return link;
}

absl::StatusOr<std::vector<std::string>> FindKernels(
    const std::string& sources, const std::string& compiled) {
  ASSIGN_OR_RETURN(OwnModules own, OwnModules::In(sources));
  ASSIGN_OR_RETURN(Stream stream, ParseStream(compiled));
  std::vector<std::string> kernels;
  for (const Record& record : stream.records) {
    if (record.kind != RecordKind::kInterface) continue;
    ASSIGN_OR_RETURN(Interface module, DecodeInterface(record));
    if (!own.names.contains(module.module.str())) continue;
    for (const std::string& kernel : KernelsIn(module))
      kernels.push_back(kernel);
  }
  return kernels;
}

// `link` must be told the kernel's name, which only the passes before it find.
absl::Status RunForKernel(BuildOptions options, const Inputs& inputs,
                          const std::string& wanted, Deadline deadline,
                          Build& build) {
  std::span<PassRun> runs = build.runs;
  size_t link = IndexOfLink(runs);
  RunRow(runs.first(link), "", deadline);
  const PassRun& compiled = runs[link - 1];
  if (!compiled.has_succeeded) return absl::OkStatus();

  ASSIGN_OR_RETURN(build.kernels, FindKernels(runs[0].output, compiled.output));
  if (build.kernels.empty()) {
    runs[link].has_failed = true;
    runs[link].message = kNoKernel;
    return absl::OkStatus();
  }
  auto found = std::ranges::find_if(build.kernels, [&](const auto& name) {
    return wanted.ends_with('.') ? name.starts_with(wanted) : name == wanted;
  });
  build.kernel = found != build.kernels.end() ? *found : build.kernels[0];
  options.kernel = build.kernel;
  ASSIGN_OR_RETURN(std::vector<PassRun> named, PlanRuns(options, inputs));
  runs[link] = named[link];
  RunRow(runs.subspan(link), compiled.output, deadline);
  return absl::OkStatus();
}

// One with no `main` goes on from `link` as its tests, if it has any.
absl::Status RunForProgram(BuildOptions options, const Inputs& inputs,
                           Deadline deadline, Build& build) {
  RunRow(build.runs, "", deadline);
  size_t link = IndexOfLink(build.runs);
  if (!build.runs[link].message.starts_with(kNoMain)) return absl::OkStatus();

  options.goal = Goal::kTests;
  // Under a filter, to have no test is an error. This one lets all through.
  options.test_filter = "^";
  ASSIGN_OR_RETURN(std::vector<PassRun> planned, PlanRuns(options, inputs));
  std::span<PassRun> rest = std::span(planned).subspan(link);
  RunRow(rest, build.runs[link - 1].output, deadline);
  build.is_of_tests = !rest[0].message.starts_with(kNoMain);
  if (build.is_of_tests) std::ranges::move(rest, &build.runs[link]);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Build> BuildProgram(const Session& session,
                                   const EditedProgram& program,
                                   const Target& target,
                                   const std::string& kernel,
                                   Deadline deadline) {
  Cache cache;
  ASSIGN_OR_RETURN(Inputs inputs, InputsFor(session, program, target, cache));
  bool is_kernel = &target == &kTileTarget;
  BuildOptions options = session.options;
  options.target = &target;
  if (is_kernel) options.kernel = "main.kernel";
  options.level = session.level.value_or(DefaultLevel(options));
  Build build;
  ASSIGN_OR_RETURN(build.runs, PlanRuns(options, inputs));
  // The edits reach `load` in memory.
  std::vector<SharedFile> texts;
  Command& to_load = build.runs[0].step.arguments;
  for (const auto& [path, text] : program.unsaved) {
    ASSIGN_OR_RETURN(SharedFile file, SharedFile::Make(text));
    to_load.insert(to_load.begin(),
                   absl::StrCat("--unsaved=", path, "=", file.path()));
    texts.push_back(std::move(file));
  }
  if (is_kernel) {
    RETURN_IF_ERROR(RunForKernel(options, inputs, kernel, deadline, build));
  } else {
    RETURN_IF_ERROR(RunForProgram(options, inputs, deadline, build));
  }
  return build;
}

}  // namespace dawn
