#include "drivers/targets/options.h"

#include <filesystem>

#include "absl/strings/str_join.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/process.h"

namespace dawn {

std::vector<Stage> BuildOptions::Passes() const {
  Stage last = goal == Goal::kCheck ? Previous(Stage::kLink) : target->emitter;
  std::vector<Stage> passes = LineTo(stop_after.value_or(last));
  if (level == Level::kNone)
    std::erase_if(passes, [](Stage pass) { return InfoOf(pass).optional; });
  // A user's emitter lays out memory in its own way.
  if (!emitter.empty()) std::erase(passes, Stage::kRepresent);
  return passes;
}

std::optional<Level> LevelNamed(absl::string_view flag) {
  if (flag == "-O0") return Level::kNone;
  if (flag == "-O1") return Level::kQuick;
  if (flag == "-O2") return Level::kFull;
  if (flag == "-Os") return Level::kSize;
  return std::nullopt;
}

std::optional<Level> LevelIn(const CommandLine& line) {
  std::optional<Level> last;
  for (const auto& [name, value] : line.given()) {
    if (std::optional<Level> level = LevelNamed(name)) last = level;
  }
  return last;
}

Level DefaultLevel(const BuildOptions& options) {
  // A kernel's function runs once, which is sooner than optimising it.
  if (!options.kernel.empty()) return Level::kNone;
  // A page waits for its reactor to download.
  return options.reactor ? Level::kSize : Level::kFull;
}

absl::StatusOr<Stage> FindPass(std::span<const Stage> passes,
                               absl::string_view flag,
                               const std::string& name) {
  std::vector<std::string> names;
  for (Stage pass : passes) {
    if (name == InfoOf(pass).name) return pass;
    names.emplace_back(InfoOf(pass).name);
  }
  return Failure(
      "`", flag, " ", name,
      "` names no pass that this command runs: ", absl::StrJoin(names, ", "));
}

absl::StatusOr<std::string> FindUsersProgram(const std::string& name) {
  std::string found =
      FindProgram(name.find('/') == std::string::npos ? "./" + name : name);
  if (found.empty()) found = FindProgram(name);
  if (std::error_code error;
      found.empty() || std::filesystem::is_directory(found, error))
    return Failure("the pass ", name, " is no executable file");
  return found;
}

absl::StatusOr<std::vector<Insertion>> InsertionsIn(
    const CommandLine& line, std::span<const Stage> passes) {
  std::vector<Insertion> insertions;
  for (const std::string& given : line.GetAll(kInsertFlag.name)) {
    size_t equals = given.find('=');
    if (equals == std::string::npos)
      return Failure(
          "`--insert-after` takes PASS=PATH, such as link=./my-pass");
    Insertion& insertion = insertions.emplace_back();
    ASSIGN_OR_RETURN(insertion.after, FindPass(passes, kInsertFlag.name,
                                               given.substr(0, equals)));
    ASSIGN_OR_RETURN(insertion.program,
                     FindUsersProgram(given.substr(equals + 1)));
  }
  return insertions;
}

}  // namespace dawn
