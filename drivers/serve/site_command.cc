#include "drivers/serve/site_command.h"

#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/serve/app.h"
#include "drivers/serve/site_folder.h"
#include "drivers/serve/web_folder.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

fs::path RealPath(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

// The next build would take such an output for the user's own file.
absl::Status CheckOutsideInputs(const fs::path& output,
                                const Project& project) {
  for (const fs::path& input :
       {WebFolder::PathIn(project), project.folder / "src"}) {
    fs::path within = RealPath(output).lexically_relative(RealPath(input));
    if (!within.empty() && *within.begin() != "..")
      return Failure("the site would be written into ",
                     input.lexically_normal().string(),
                     ", which the build reads: give `--site` another folder");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int> BuildAppSite(const std::string& operand,
                                 const BuildOptions& options,
                                 const std::string& folder) {
  ASSIGN_OR_RETURN(Project project, Project::Find(operand));
  RETURN_IF_ERROR(CheckOutsideInputs(folder, project));
  if (std::error_code error;
      fs::exists(folder, error) && !fs::is_directory(folder, error))
    return Failure("`--site` takes a folder, and ", folder, " is a file");
  ASSIGN_OR_RETURN(WebFolder web, WebFolder::Of(project));
  for (const std::string& warning : web.warnings) PrintError(warning);
  SiteFiles files(web.files.begin(), web.files.end());
  files.emplace(kIndexFile, DefaultIndex(project, web));
  for (const auto& [name, source] : files)
    RETURN_IF_ERROR(CheckOutsideInputs(fs::path(folder) / name, project));

  ErrorLog errors;
  ASSIGN_OR_RETURN(std::optional<Stream> stream,
                   BuildBrowserApp(operand, options, errors));
  errors.Print();
  if (!stream) return kExitProgramError;
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> built, FilesIn(*stream));
  for (ArtifactFile& file : built) files[file.name] = std::move(file.content);
  RETURN_IF_ERROR(UpdateSiteFolder(folder, files));
  return kExitOk;
}

}  // namespace dawn
