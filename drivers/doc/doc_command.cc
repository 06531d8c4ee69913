#include "drivers/doc/doc_command.h"

#include <filesystem>

#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/doc/doc_json.h"
#include "drivers/doc/show.h"
#include "drivers/doc/site.h"
#include "drivers/packages/package_store.h"
#include "ir-schema/std_table.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kSynopsis[] = "doc [options] (<target> | --stdlib | --builtins)";

absl::Status CheckUsage(const CommandLine& line) {
  size_t subjects = line.operands().size() + (line.Has("--stdlib") ? 1 : 0) +
                    (line.Has("--builtins") ? 1 : 0);
  bool defaults_to_std = line.Has("--show") || line.Has("--html");
  if (subjects > 1 || (subjects == 0 && !defaults_to_std))
    return Failure(Usage(kSynopsis));
  if (line.Has("--show") && line.Has("--html"))
    return Failure("give either `--show` or `--html`");
  if (line.Has("--html") != line.Has("-o") || line.Get("-o") == "")
    return Failure("`--html` and `-o DIR` go together");
  return absl::OkStatus();
}

absl::Status WriteSite(const Manual& manual, const std::string& title,
                       const fs::path& folder) {
  std::vector<ArtifactFile> files = RenderSite(manual, title);
  for (const char* name : {"style.css", "search.js"}) {
    ASSIGN_OR_RETURN(std::string content, ReadFile(SharedPath("doc/") + name));
    files.push_back({name, content});
  }
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    return Failure("cannot make the folder ", folder.string(), ": ",
                   error.message());
  for (const std::string& path : PathsFor(files, folder))
    RETURN_IF_ERROR(CheckNotAnInput(path, {}));
  for (const ArtifactFile& file : files)
    RETURN_IF_ERROR(WriteFile(folder / file.name, file.content));
  PrintError(
      absl::StrCat("note: open ", (folder / "index.html").string(), "\n"));
  return absl::OkStatus();
}

std::string TitleOf(const Manual& manual) {
  const Page& first = manual.pages()[0];
  if (first.is_std()) return "Dawn's standard library";
  Symbol package = first.module->source().package;
  return package.empty() ? "Documentation" : package.str();
}

struct Examined {
  // Null when the packages have errors.
  std::unique_ptr<Analysis> analysis;
  std::vector<Diagnostic> errors;
};

absl::StatusOr<Examined> Examine(const Project& project,
                                 const LoadOptions& options) {
  Examined examined;
  if (project.has_src()) {
    ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                     PackageStore().Resolve(project.folder));
    examined.errors = graph->diagnostics();
    if (!examined.errors.empty()) return examined;
  }
  ASSIGN_OR_RETURN(examined.analysis, Analysis::Open(options));
  RETURN_IF_ERROR(examined.analysis->Refresh());
  for (const auto& [file, error] : examined.analysis->Errors())
    examined.errors.push_back(error);
  return examined;
}

// An entry is most needed while the target is broken, so the target's errors
// count only when they may be why it is not found.
absl::StatusOr<int> Show(const Project& project, LoadOptions options,
                         const std::string& name) {
  absl::StatusOr<Examined> target = Examine(project, options);
  Analysis* analysis = target.ok() ? target->analysis.get() : nullptr;
  Examined library;
  if (analysis == nullptr ||
      analysis->FindLoaded(NameOf(Std::kPreludeModule)) == nullptr) {
    options.target = "";
    ASSIGN_OR_RETURN(library, Examine({}, options));
    if (PrintDiagnostics(library.errors, "")) return kExitProgramError;
    analysis = library.analysis.get();
  }
  absl::StatusOr<std::string> text = ShowEntry(
      Manual(*analysis, project.StatedEdition().value_or(options.edition)),
      name);
  if (!text.ok()) {
    RETURN_IF_ERROR(target.status());
    PrintDiagnostics(target->errors, project.folder);
    return text.status();
  }
  RETURN_IF_ERROR(PrintOutput(*text));
  return kExitOk;
}

absl::Status Publish(const Manual& manual, const CommandLine& line) {
  if (std::optional<std::string> folder = line.Get("-o"))
    return WriteSite(manual, TitleOf(manual), *folder);
  DocSubject subject =
      line.Has("--stdlib") ? DocSubject::kStdlib : DocSubject::kTarget;
  return PrintOutput(ManualAsJson(
      manual, line.Has("--builtins") ? DocSubject::kBuiltins : subject));
}

}  // namespace

absl::StatusOr<int> RunDoc(std::span<const std::string> words) {
  const std::vector<Flag> flags = {
      {"--stdlib", nullptr, "document the standard library"},
      {"--builtins", nullptr, "document what needs no `use`"},
      {"--show", "NAME", "print one entry or module, such as list.fold"},
      {"--html", nullptr, "write a site, with the dependencies and std in it"},
      {"-o", "DIR", "where to write the site"},
      kEditionFlag,
      kStdFlag,
      kHelpFlag};
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (line.Has("--help")) return PrintHelp(Usage(kSynopsis), flags);
  RETURN_IF_ERROR(CheckUsage(line));
  LoadOptions options{.std_folder =
                          line.Get("--std").value_or(Environment("DAWN_STD"))};
  if (options.std_folder.empty()) options.std_folder = SharedPath("std");
  ASSIGN_OR_RETURN(options.edition, EditionIn(line));
  Project project;
  if (!line.operands().empty()) {
    options.target = line.operands()[0];
    ASSIGN_OR_RETURN(project, Project::Find(options.target));
  }
  if (std::optional<std::string> name = line.Get("--show"))
    return Show(project, options, *name);
  ASSIGN_OR_RETURN(Examined target, Examine(project, options));
  if (PrintDiagnostics(target.errors, project.folder)) return kExitProgramError;
  Manual manual(*target.analysis,
                project.StatedEdition().value_or(options.edition));
  if (PrintDiagnostics(manual.BrokenLinks(), project.folder))
    return kExitProgramError;
  RETURN_IF_ERROR(Publish(manual, line));
  return kExitOk;
}

}  // namespace dawn
