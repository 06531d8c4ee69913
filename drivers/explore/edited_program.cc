#include "drivers/explore/edited_program.h"

#include <filesystem>

#include "drivers/base/toolchain.h"
#include "drivers/packages/package_store.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kNowhere[] = "/nonexistent/dawn-explore";
constexpr char kPlaygroundFile[] = "main.dawn";

// A `src` above a file does not make one: it may hold all of a user's work.
bool IsWholeProject(const Project& project) {
  std::error_code error;
  return project.target_is_folder ||
         (project.has_src() && fs::exists(project.folder / "dawn.toml", error));
}

std::string Canonical(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

LoadOptions CommonOptions(const Session& session, const std::string& target) {
  return {.target = target,
          .std_folder = session.options.std_sources,
          .edition = EditionNamed(session.options.edition.value_or(""))
                         .value_or(kDefaultEdition),
          .package_store = PackageStore::Folder(),
          .shipped_packages = SharedPath("packages")};
}

EditedProgram MovedNowhere(const std::string& entry, const FileTexts& texts) {
  EditedProgram program{.operand = Canonical(kNowhere) + "/" + entry};
  program.project = Project::Around(program.operand);
  for (const auto& [name, text] : texts) {
    program.paths[name] = Canonical(fs::path(kNowhere) / name);
    program.unsaved[program.paths[name]] = text;
  }
  return program;
}

}  // namespace

std::string EntryOf(const Project& project) {
  std::error_code error;
  return fs::absolute(project.entry, error)
      .lexically_normal()
      .lexically_relative(
          fs::absolute(project.folder, error).lexically_normal());
}

absl::StatusOr<FilePaths> OwnFilesOf(const Session& session) {
  FilePaths files;
  if (session.target.empty()) return files;
  ASSIGN_OR_RETURN(Project project, Project::Find(session.target));
  if (!project.target_is_folder) files[EntryOf(project)] = project.entry;
  if (IsWholeProject(project)) {
    for (const std::string& module : ListModules(project.module_root))
      files["src/" + module + ".dawn"] =
          project.module_root / (module + ".dawn");
    return files;
  }
  ASSIGN_OR_RETURN(LoadedProgram loaded,
                   Load(CommonOptions(session, session.target)));
  for (size_t i = 0; i < loaded.sources.size(); ++i) {
    if (loaded.sources[i].is_local)
      files[loaded.sources[i].path] = loaded.files[i];
  }
  return files;
}

absl::StatusOr<EditedProgram> EditedProgram::OfTarget(const Session& session,
                                                      const FileTexts& edits) {
  if (session.target.empty()) return Failure("this explorer has no target");
  ASSIGN_OR_RETURN(FilePaths own, OwnFilesOf(session));
  for (const auto& [name, text] : edits) {
    if (!own.contains(name))
      return Failure(name, " is not one of the target's own files");
  }
  ASSIGN_OR_RETURN(Project project, Project::Find(session.target));
  if (IsWholeProject(project)) {
    EditedProgram program{session.target, project};
    for (const auto& [name, path] : own) program.paths[name] = Canonical(path);
    for (const auto& [name, text] : edits)
      program.unsaved[program.paths[name]] = text;
    return program;
  }
  FileTexts texts = edits;
  for (const auto& [name, path] : own) {
    if (texts.contains(name)) continue;
    ASSIGN_OR_RETURN(texts[name], ReadFile(path));
  }
  return MovedNowhere(EntryOf(project), texts);
}

absl::StatusOr<EditedProgram> EditedProgram::OfPlayground(
    const FileTexts& edits) {
  if (edits.size() != 1 || !edits.contains(kPlaygroundFile))
    return Failure("the playground has one file, ", kPlaygroundFile);
  return MovedNowhere(kPlaygroundFile, edits);
}

LoadOptions EditedProgram::OptionsToLoad(const Session& session) const {
  LoadOptions options = CommonOptions(session, operand);
  options.unsaved = &unsaved;
  return options;
}

}  // namespace dawn
