#include "drivers/cli/new_command.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "drivers/base/console.h"
#include "drivers/base/tool_name.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/package_name.h"
#include "drivers/plan/script.h"
#include "ir-schema/base/status.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/leftovers.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kSynopsis[] = "new [options] <folder>";
constexpr char kNameRule[] =
    "a package's name has lower-case ASCII letters, digits and `_`, and starts "
    "with no digit";

constexpr char kMain[] =
    R"(fn greeting(name: String) -> String = "Hello, ${name}!"

pub fn main() -> Unit !io = println(greeting("Dawn"))

test "greets by name" {
  assert greeting("world") == "Hello, world!"
}
)";

absl::Status RefuseName(const std::string& name) {
  return Failure(Quoted(name), " cannot be a package's name: ",
                 absl::EqualsIgnoreCase(name, "std")
                     ? "`std` is the standard library"
                     : kNameRule,
                 "\nhint: choose another, or keep the folder's name and give "
                 "the package's with `--name`");
}

// A folder's name is mended only where the result is still plainly that name.
absl::StatusOr<std::string> ChooseName(const std::optional<std::string>& given,
                                       const std::string& folder_name) {
  if (given && !IsPackageName(*given)) return RefuseName(*given);
  if (given) return *given;
  std::string name = NameFrom(folder_name);
  if (name.size() != folder_name.size() ||
      !std::ranges::all_of(folder_name, absl::ascii_isprint))
    return RefuseName(folder_name);
  return name;
}

// A repository that has no files yet counts as empty.
absl::Status CheckIsFree(const fs::path& folder) {
  std::error_code error;
  if (!fs::exists(fs::symlink_status(folder, error))) return absl::OkStatus();
  if (!fs::is_directory(folder, error))
    return Failure(folder.string(), " is already there, and is no folder");
  for (fs::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().filename() != ".git")
      return Failure("the folder ", folder.string(),
                     " is not empty: a project needs a new or an empty one");
  }
  if (!error) return absl::OkStatus();
  return Failure("cannot read ", folder.string(), ": ", error.message());
}

// What `build` and `test --coverage` write.
std::string IgnoredFiles(const std::string& program) {
  std::string pattern = absl::StrReplaceAll(program, {{"\\", "\\\\"},
                                                      {"*", "\\*"},
                                                      {"?", "\\?"},
                                                      {"[", "\\["},
                                                      {" ", "\\ "},
                                                      {"\n", "?"}});
  // A program of that name is written inside the folder of modules.
  return absl::StrCat(program == "src" ? "/src/" : "/", pattern, "\n/", pattern,
                      ".jar\n/", pattern, ".wasm\n/lcov.info\n");
}

// Writes all of its files or none.
class FileSet {
 public:
  void Add(fs::path path, std::string content) {
    files_.emplace_back(std::move(path), std::move(content));
  }

  absl::Status Write() {
    Uninterrupted guard;
    absl::Status status = WriteEach();
    if (status.ok()) return status;
    std::error_code ignored;
    for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
    return status;
  }

 private:
  absl::Status WriteEach() {
    for (const auto& [path, content] : files_) {
      RETURN_IF_ERROR(MakeFolders(path.parent_path()));
      // A path with `..` can lead through a new folder into an old one.
      if (std::error_code error; fs::exists(fs::symlink_status(path, error)))
        return Failure(path.string(), " is already there");
      RETURN_IF_ERROR(WriteFile(path, content));
      made_.push_back(path);
    }
    return absl::OkStatus();
  }

  absl::Status MakeFolders(const fs::path& deepest) {
    fs::path folder;
    for (const fs::path& step : deepest) {
      std::error_code error;
      if (fs::is_directory(folder /= step, error)) continue;
      if (!fs::create_directory(folder, error))
        return Failure("cannot make the folder ", folder.string(), ": ",
                       error.message());
      made_.push_back(folder);
    }
    return absl::OkStatus();
  }

  std::vector<std::pair<fs::path, std::string>> files_;
  std::vector<fs::path> made_;
};

bool IsShipped(const std::string& name) {
  std::error_code error;
  return fs::exists(fs::path(SharedPath("packages")) /
                        absl::StrReplaceAll(name, {{"_", "-"}}),
                    error);
}

std::string NextSteps(const std::string& folder) {
  std::error_code error;
  std::string text = "Next:\n";
  if (!fs::equivalent(folder, ".", error))
    absl::StrAppend(&text, "  cd ", Script::Quote(folder), "\n");
  return absl::StrCat(text, "  ", DriverName(), " run\n  ", DriverName(),
                      " test\n");
}

}  // namespace

absl::StatusOr<int> RunNew(std::span<const std::string> words) {
  const std::vector<Flag> flags = {
      {"--name", "NAME", "the package's name, instead of the folder's"},
      {kEditionFlag.name, kEditionFlag.value_name,
       "0.67, 0.98 or 0.102, for its dawn.toml"},
      kHelpFlag};
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (line.Has("--help")) return PrintHelp(Usage(kSynopsis), flags);
  if (line.operands().size() != 1 || line.operands()[0].empty())
    return Failure(Usage(kSynopsis));
  ASSIGN_OR_RETURN(Edition edition, EditionIn(line));

  fs::path folder = line.operands()[0];
  RETURN_IF_ERROR(CheckIsFree(folder));
  std::error_code error;
  fs::path whole = fs::weakly_canonical(fs::absolute(folder, error), error);
  if (error)
    return Failure("cannot make the folder ", folder.string(), ": ",
                   error.message());
  if (!whole.has_filename()) whole = whole.parent_path();
  std::string program = whole.filename();
  if (whole.extension() == ".dawn")
    return Failure("`new` makes a project's folder, and ", Quoted(program),
                   " is the name of a source file");
  ASSIGN_OR_RETURN(std::string name, ChooseName(line.Get("--name"), program));

  FileSet files;
  files.Add(folder / "dawn.toml",
            absl::StrCat("schema = 1\nname = \"", name,
                         "\"\nversion = \"0.1.0\"\nedition = \"",
                         EditionName(edition), "\"\n"));
  files.Add(folder / "src/main.dawn", kMain);
  files.Add(folder / ".gitignore", IgnoredFiles(program));
  RETURN_IF_ERROR(files.Write());

  if (name != program && !line.Has("--name"))
    PrintError(absl::StrCat("note: the package is called ", Quoted(name),
                            ", as ", kNameRule, "\n"));
  if (IsShipped(name))
    PrintError(absl::StrCat("note: a shipped package is also called ",
                            Quoted(name),
                            "; to depend on it, first change `name` in ",
                            (folder / "dawn.toml").string(), "\n"));
  return Printed(absl::StrCat("Created the package ", Quoted(name), " in ",
                              folder.string(), "\n\n", NextSteps(folder)));
}

}  // namespace dawn
