#include "drivers/doc/doc_command.h"

#include <filesystem>

#include "drivers/artifact.h"
#include "drivers/console.h"
#include "drivers/doc/doc_json.h"
#include "drivers/doc/show.h"
#include "drivers/doc/site.h"
#include "drivers/package_store.h"
#include "drivers/toolchain.h"
#include "passes/lib/files.h"
#include "passes/lib/process_main.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kSynopsis[] = "doc [options] (<target> | --stdlib | --builtins)";

absl::Status ChecUsage(kSynopsis)(const CommandLine& line) {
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

absl::Status Publish(const Manual& manual, const CommandLine& line) {
  if (std::optional<std::string> folder = line.Get("-o"))
    return WriteSite(manual, TitleOf(manual), *folder);
  if (std::optional<std::string> name = line.Get("--show")) {
    ASSIGN_OR_RETURN(std::string text, ShowEntry(manual, *name));
    return PrintOutput(text);
  }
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
  RETURN_IF_ERROR(ChecUsage(kSynopsis)(line));
  LoadOptions options{.std_folder =
                          line.Get("--std").value_or(Environment("DAWN_STD"))};
  if (options.std_folder.empty()) options.std_folder = SharedPath("std");
  ASSIGN_OR_RETURN(options.edition, EditionIn(line));
  Project project;
  if (!line.operands().empty()) {
    options.target = line.operands()[0];
    ASSIGN_OR_RETURN(project, Project::Find(options.target));
  }
  if (project.has_src()) {
    ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                     PackageStore().Resolve(project.folder));
    if (PrintDiagnostics(graph->diagnostics(), project.folder))
      return kExitProgramError;
  }

  ASSIGN_OR_RETURN(std::unique_ptr<Analysis> analysis, Analysis::Open(options));
  RETURN_IF_ERROR(analysis->Refresh());
  std::vector<Diagnostic> errors;
  for (const auto& [file, error] : analysis->Errors()) errors.push_back(error);
  if (PrintDiagnostics(errors, project.folder)) return kExitProgramError;
  Manual manual(*analysis, project.StatedEdition().value_or(options.edition));
  if (PrintDiagnostics(manual.BrokenLinks(), project.folder))
    return kExitProgramError;
  RETURN_IF_ERROR(Publish(manual, line));
  return kExitOk;
}

}  // namespace dawn
