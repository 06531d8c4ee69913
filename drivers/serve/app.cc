#include "drivers/serve/app.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/package_store.h"
#include "drivers/plan/run_plan.h"
#include "drivers/serve/web_folder.h"
#include "drivers/targets/planner.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"
#include "passes/load/loader.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// Whatever answers the host imports it, and what only renders HTML does not.
constexpr char kProtocolModule[] = "tea_dom:wire";

absl::StatusOr<std::vector<ArtifactFile>> ReadHost(const fs::path& host) {
  std::vector<ArtifactFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(host, error), end; entry != end;
       entry.increment(error)) {
    std::string name = entry->path().filename();
    if (!name.ends_with(".mjs") || IsLitter(name)) continue;
    ASSIGN_OR_RETURN(std::string content, ReadFile(entry->path()));
    files.push_back({absl::StrCat(kHostFolder, "/", name), std::move(content)});
  }
  if (files.empty())
    return Failure("this program's tea-dom has no JavaScript host in ",
                   host.string());
  return files;
}

}  // namespace

std::optional<fs::path> FindHostOf(const std::string& operand) {
  LoadedProgram program =
      Load(LoadOptions{.target = operand,
                       .closure_only = true,
                       .package_store = PackageStore::Folder(),
                       .shipped_packages = SharedPath("packages")})
          .value_or(LoadedProgram());
  for (size_t i = 0; i < program.sources.size(); ++i) {
    if (program.sources[i].module.str() == kProtocolModule)
      return (Project::Around(program.files[i]).folder / "js")
          .lexically_normal();
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<BrowserApp>> FindBrowserApp(
    const std::string& operand, const BuildOptions& options, ErrorLog& errors) {
  ASSIGN_OR_RETURN(Project project, Project::Find(operand));
  ASSIGN_OR_RETURN(std::optional<Inputs> inputs,
                   GatherInputs(operand, project, *options.target, errors));
  if (!inputs) return std::nullopt;
  if (std::optional<fs::path> host = FindHostOf(operand))
    return BrowserApp{*std::move(inputs), *host};

  // An error in the program may be why, and then says more.
  BuildOptions checking = options;
  checking.goal = Goal::kCheck;
  ASSIGN_OR_RETURN(Plan plan, MakePlan(checking, *inputs));
  ASSIGN_OR_RETURN(std::optional<Stream> stream, Compile(plan, errors));
  if (!stream) return std::nullopt;
  return Failure(project.entry.lexically_normal().string(),
                 " is no tea-dom app, as it does not use `tea_dom/reactor`\n"
                 "hint: `dawnc doc --manual` has \"Dawn in a browser\"; for "
                 "any other module, use `dawnc build --target wasm`");
}

absl::StatusOr<std::optional<Stream>> BuildBrowserApp(
    const std::string& operand, const BuildOptions& options, ErrorLog& errors) {
  ASSIGN_OR_RETURN(std::optional<BrowserApp> app,
                   FindBrowserApp(operand, options, errors));
  if (!app) return std::nullopt;
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, ReadHost(app->host));
  ASSIGN_OR_RETURN(Plan plan, MakePlan(options, app->inputs));
  ASSIGN_OR_RETURN(std::optional<Stream> stream, Compile(plan, errors));
  if (!stream) return std::nullopt;
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> emitted, FilesIn(*stream));
  files.push_back({kReactorFile, std::move(emitted[0].content)});
  stream->records.clear();
  for (const ArtifactFile& file : files)
    stream->records.push_back(Encode(file));
  return stream;
}

}  // namespace dawn
