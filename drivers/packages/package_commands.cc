#include "drivers/packages/package_commands.h"

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/base/working_project.h"
#include "drivers/packages/manifest_editor.h"
#include "drivers/packages/maven.h"
#include "drivers/packages/package_name.h"
#include "drivers/packages/package_store.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"
#include "passes/load/source_file.h"
#include "passes/load/url.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// Nothing once it has printed the help.
absl::StatusOr<std::optional<CommandLine>> Parse(
    std::span<const std::string> words, const std::string& usage,
    std::vector<Flag> flags) {
  flags.push_back(kHelpFlag);
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (!line.Has("--help")) return std::optional(line);
  RETURN_IF_ERROR(PrintHelp(usage, flags).status());
  return std::optional<CommandLine>();
}

absl::Status RequireProject(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder / "dawn.toml", error) ||
      fs::is_directory(folder / "src", error))
    return absl::OkStatus();
  return Failure(
      folder.string(),
      " is not a Dawn project: it has no dawn.toml and no src folder");
}

// A package whose `src` has no module yet is found only from its own folder.
absl::StatusOr<fs::path> ChooseProject(
    const std::optional<std::string>& given) {
  if (given) {
    RETURN_IF_ERROR(RequireProject(*given));
    return fs::path(*given);
  }
  absl::StatusOr<std::string> around = WorkingProject();
  if (around.ok()) return fs::path(*around);
  if (RequireProject(".").ok()) return fs::path(".");
  return around.status();
}

class Addition {
 public:
  explicit Addition(const CommandLine& line)
      : line_(line), source_(line.operands()[0]) {}

  absl::StatusOr<int> Run() {
    ASSIGN_OR_RETURN(folder_, ChooseProject(line_.Get("--dir")));
    std::error_code error;
    fs::path path =
        fs::weakly_canonical(fs::absolute(folder_, error) / "dawn.toml", error);
    text_ = absl::StrCat("schema = 1\nname = \"",
                         NameFrom(path.parent_path().filename()), "\"\n");
    if (fs::exists(path, error)) {
      ASSIGN_OR_RETURN(text_, ReadFile(path));
    }
    std::string clean = text_;
    std::vector<Diagnostic> problems;
    if (std::optional<Diagnostic> problem = NormalizeText("dawn.toml", clean)) {
      problems.push_back(*problem);
    } else {
      ParseManifest("dawn.toml", clean, problems);
    }
    if (PrintDiagnostics(problems, folder_)) return kExitProgramError;

    RETURN_IF_ERROR(Identify());
    std::string key = line_.Get("--as").value_or(key_);
    if (line_.Has("--as") && !IsPackageName(key))
      return Failure(
          "`--as ", key,
          "` cannot be an alias: use lower-case letters, digits and `_`");
    ASSIGN_OR_RETURN(std::string edited,
                     WithEntry(text_, table_, key, fields_));
    clean = edited;
    NormalizeText("dawn.toml", clean);
    ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                     store_.Resolve(folder_, clean));
    if (PrintDiagnostics(graph->diagnostics(), folder_))
      return kExitProgramError;
    RETURN_IF_ERROR(WriteFile(path, edited));
    RETURN_IF_ERROR(PrintOutput(absl::StrCat(
        "Added ", name_, " as ", Quoted(key), " (", origin_, ")\n")));
    if (table_ != "deps" && fs::exists(folder_ / "dawn.lock", error))
      PrintError("note: run `dawn lock` to update dawn.lock\n");
    return kExitOk;
  }

 private:
  absl::Status Identify() {
    std::error_code error;
    if (absl::StrContains(source_, "://")) return FromArchive();
    if (line_.Has("--subdir"))
      return Failure("`--subdir` goes with the URL of an archive");
    // With no `--dir`, a path means first what it does to the user's shell.
    bool is_here = fs::is_directory(fs::path(source_) / "src", error);
    bool prefers_here = is_here && !line_.Has("--dir") && folder_ != "." &&
                        fs::path(source_).is_relative();
    if (!prefers_here && fs::is_directory(folder_ / source_ / "src", error))
      return FromFolder(source_);
    if (is_here) return FromFolder(fs::relative(source_, folder_, error));
    if (absl::StrContains(source_, ':')) return FromMaven();
    std::set<std::string> shipped;
    for (fs::directory_iterator entry(SharedPath("packages"), error), end;
         entry != end; entry.increment(error))
      shipped.insert(entry->path().filename());
    if (!shipped.contains(source_))
      return absl::UnavailableError(absl::StrCat(
          "there is no package at ", source_,
          ", and none of that name ships with the toolchain, which has ",
          absl::StrJoin(shipped, ", ")));
    ReadName(fs::path(SharedPath("packages")) / source_, source_);
    fields_ = {{"shipped", source_}};
    origin_ = "ships with the toolchain";
    return absl::OkStatus();
  }

  // What is wrong with the package's manifest is reported when it is resolved.
  Manifest ReadName(const fs::path& package, const std::string& otherwise) {
    std::vector<Diagnostic> unheard;
    Manifest manifest = ParseManifest(
        "", ReadText(package / "dawn.toml", "", unheard).value_or(""), unheard);
    name_ = key_ = manifest.name.empty() ? NameFrom(otherwise) : manifest.name;
    return manifest;
  }

  absl::Status FromFolder(const std::string& path) {
    std::error_code error;
    ReadName(folder_ / path, fs::canonical(folder_ / path, error).filename());
    fields_ = {{"", path}};
    origin_ =
        "path " + (folder_ == "." ? fs::path(path) : folder_ / path).string();
    return absl::OkStatus();
  }

  absl::Status FromArchive() {
    std::string subdir = line_.Get("--subdir").value_or("");
    if (!StaysInside(subdir))
      return Failure("`--subdir` must stay inside the archive");
    ASSIGN_OR_RETURN(std::string hash, store_.Fetch(source_));
    std::string shown = WithoutSecrets(source_);
    std::error_code error;
    if (!fs::is_directory(store_.FolderOf(hash) / subdir / "src", error))
      return absl::UnavailableError(absl::StrCat(
          shown, " has no package at ",
          subdir.empty() ? "its top: name its folder with `--subdir`"
                         : subdir));
    std::string file = fs::path(subdir.empty() ? shown : subdir).filename();
    std::string version = Print(
        ReadName(store_.FolderOf(hash) / subdir, file.substr(0, file.find('.')))
            .version.value_or(Version()));
    fields_ = {{"url", source_}, {"version", version}, {"hash", hash}};
    if (!subdir.empty()) fields_.emplace_back("subdir", subdir);
    origin_ = absl::StrCat("version ", version, " from ", shown);
    return absl::OkStatus();
  }

  absl::Status FromMaven() {
    if (!IsCoordinate(source_))
      return Failure(source_,
                     " is not a Maven coordinate: write "
                     "group:artifact:version, with one exact version");
    std::vector<std::string> parts = absl::StrSplit(source_, ':');
    table_ = "java-deps";
    name_ = absl::StrCat(parts[0], ":", parts[1]);
    key_ = KeyOfValue(text_, table_, name_ + ":");
    if (key_.empty()) key_ = NameFrom(parts[1]);
    fields_ = {{"", source_}};
    origin_ = "Maven version " + parts[2];
    return absl::OkStatus();
  }

  const CommandLine& line_;
  std::string source_;
  fs::path folder_;
  PackageStore store_;
  // The manifest as it is stored.
  std::string text_;
  // The entry, and how to tell of it.
  std::string table_ = "deps";
  std::string key_;
  EntryFields fields_;
  std::string name_;
  std::string origin_;
};

}  // namespace

absl::StatusOr<int> RunAdd(std::span<const std::string> words) {
  constexpr char kSynopsis[] =
      "add [options] <path | url | shipped-package | "
      "group:artifact:version>";
  ASSIGN_OR_RETURN(
      std::optional<CommandLine> line,
      Parse(
          words, Usage(kSynopsis),
          {{"--dir", "DIR",
            "the project; a relative path to a package starts there"},
           {"--as", "ALIAS", "the key to write, instead of the package's name"},
           {"--subdir", "DIR", "where the package is inside an archive"}}));
  if (!line) return kExitOk;
  if (line->operands().size() != 1) return Failure(Usage(kSynopsis));
  return Addition(*line).Run();
}

absl::StatusOr<int> RunLock(std::span<const std::string> words) {
  constexpr char kSynopsis[] = "lock [--check] [<project>]";
  ASSIGN_OR_RETURN(std::optional<CommandLine> line,
                   Parse(words, Usage(kSynopsis),
                         {{"--check", nullptr,
                           "write nothing, and fail if dawn.lock differs"}}));
  if (!line) return kExitOk;
  if (line->operands().size() > 1) return Failure(Usage(kSynopsis));
  std::optional<std::string> given;
  if (!line->operands().empty()) given = line->operands()[0];
  ASSIGN_OR_RETURN(fs::path folder, ChooseProject(given));
  ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                   PackageStore().Resolve(folder));
  if (PrintDiagnostics(graph->diagnostics(), folder)) return kExitProgramError;
  ASSIGN_OR_RETURN(std::string lock, LockFor(CoordinatesOf(*graph)));
  std::string path = (folder / "dawn.lock").lexically_normal();
  RETURN_IF_ERROR(line->Has("--check") ? CheckLock(path, lock)
                                       : WriteFile(path, lock));
  RETURN_IF_ERROR(
      PrintOutput(line->Has("--check") ? "ok\n" : "Wrote " + path + "\n"));
  return kExitOk;
}

absl::StatusOr<int> RunCache(std::span<const std::string> words) {
  constexpr char kSynopsis[] = "cache verify";
  ASSIGN_OR_RETURN(std::optional<CommandLine> line,
                   Parse(words, Usage(kSynopsis), {}));
  if (!line) return kExitOk;
  if (line->operands() != std::vector<std::string>{"verify"})
    return Failure(Usage(kSynopsis));
  return VerifyStore();
}

}  // namespace dawn
