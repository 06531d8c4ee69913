#include <filesystem>

#include "passes/lib/runner/pass.h"
#include "passes/load/loader.h"
#include "passes/load/manifest.h"
#include "passes/load/source_file.h"

namespace dawn {
namespace {

absl::StatusOr<LoadedProgram> LoadListed(const PassIo& io, Edition edition) {
  const CommandLine& line = io.command_line();
  ListedPackage package{.name = line.Get("--package").value_or(""),
                        .edition = edition,
                        .entry = line.Get("--entry").value_or("")};
  if (!line.operands().empty() || line.Has("--std"))
    return Failure("`--module` takes the place of a target, and of `--std`");
  if (!package.name.empty() &&
      (!IsPathSegment(package.name) || package.name == "std"))
    return Failure("`", package.name, "` cannot name a package");
  for (const std::string& given : line.GetAll("--module")) {
    size_t equals = given.find('=');
    if (equals == std::string::npos ||
        !package.files
             .emplace(given.substr(0, equals), given.substr(equals + 1))
             .second)
      return Failure("`--module` takes PATH=FILE, once for each path, and not ",
                     given);
  }
  ASSIGN_OR_RETURN(std::vector<Record> dependencies, io.ReadDependencies());
  for (const Record& record : dependencies) {
    if (record.kind != RecordKind::kInterface) continue;
    ASSIGN_OR_RETURN(Interface interface, DecodeInterface(record));
    package.compiled.push_back(interface.module);
  }
  return Load(package);
}

// A text that cannot be read is reported, and stands as an empty one.
absl::StatusOr<UnsavedFiles> ReadUnsaved(PassIo& io) {
  UnsavedFiles unsaved;
  std::vector<Diagnostic> diagnostics;
  for (const std::string& given : io.command_line().GetAll("--unsaved")) {
    size_t equals = given.rfind('=');
    if (equals == std::string::npos)
      return Failure("`--unsaved` takes PATH=FILE, and not ", given);
    std::error_code error;
    std::filesystem::path path =
        std::filesystem::absolute(given.substr(0, equals), error);
    unsaved[std::filesystem::weakly_canonical(path, error)] =
        ReadText(given.substr(equals + 1), path.filename(), diagnostics)
            .value_or("");
  }
  for (const Diagnostic& diagnostic : diagnostics) io.Report(diagnostic);
  return unsaved;
}

absl::StatusOr<LoadedProgram> LoadGiven(PassIo& io) {
  const CommandLine& line = io.command_line();
  std::optional<Edition> edition = EditionNamed(
      line.Get("--edition").value_or(EditionName(kDefaultEdition)));
  if (!edition) return Failure("the editions are ", ListEditions("and"));
  if (line.Has("--module")) return LoadListed(io, *edition);
  if (line.operands().size() > 1 ||
      (line.operands().empty() && !line.Has("--std")))
    return Failure("it takes one target, or `--std` alone");
  ASSIGN_OR_RETURN(UnsavedFiles unsaved, ReadUnsaved(io));
  return Load(LoadOptions{
      line.operands().empty() ? "" : line.operands()[0],
      line.Get("--std").value_or(""), *edition, line.Has("--closure"),
      line.Has("--std-tests"), line.Get("--packages").value_or(""),
      line.Get("--shipped").value_or(""), line.GetAll("--also"),
      unsaved.empty() ? nullptr : &unsaved});
}

absl::Status Run(PassIo& io) {
  ASSIGN_OR_RETURN(LoadedProgram program, LoadGiven(io));
  for (const Diagnostic& diagnostic : program.diagnostics)
    io.Report(diagnostic);
  for (const Source& source : program.sources) io.Write(Encode(source));
  return absl::OkStatus();
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunPass(
      {dawn::Stage::kLoad,
       "Finds and reads the modules of a .dawn file or a project's folder.",
       {{"--edition", "EDITION", "for the packages that state none"},
        {"--closure", nullptr, "load only what the entry imports"},
        {"--std", "DIR",
         "also load std from source; alone if there is no target"},
        {"--packages", "DIR", "unpacked archives, each in d1-<hash>"},
        {"--shipped", "DIR", "the packages that ship with the toolchain"},
        {"--also", "MODULE",
         "also load `path` or `package:path`; may be repeated"},
        {"--unsaved", "PATH=FILE",
         "take FILE's text for the module at PATH; may be repeated"},
        {"--std-tests", nullptr, "also load std's tests"},
        {"--module", "PATH=FILE",
         "load that file instead of a target; may be repeated"},
        {"--package", "NAME", "with --module: the name of their package"},
        {"--entry", "PATH", "with --module: the one that has `main`"},
        {"--dep", "FILE",
         "with --module: a package that they may import, as `fold` wrote it"}}},
      argc, argv, dawn::Run);
}
