#include "drivers/maven.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "drivers/cache.h"
#include "drivers/console.h"
#include "drivers/download.h"
#include "drivers/jdk.h"
#include "drivers/sha256.h"
#include "drivers/toolchain.h"
#include "passes/lib/files.h"
#include "passes/lib/process.h"
#include "passes/lib/zip.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// The file that lists the jars that those coordinates came to, under a line
// with the list's hash.
fs::path RecordOf(const std::vector<std::string>& coordinates) {
  return CacheHome() / "maven" / (CacheKey(coordinates) + ".listing");
}

constexpr char kCentral[] = "https://repo.maven.apache.org/maven2";

std::string RepositoryUrl() {
  std::string mirror = Environment("DAWN_MAVEN_MIRROR");
  if (mirror.empty()) return kCentral;
  std::error_code error;
  return absl::StrContains(mirror, "://")
             ? mirror
             : "file://" + fs::absolute(mirror, error).string();
}

// The resolver prints one path for each jar, relative to the local repository.
std::vector<JavaLibrary> LibrariesIn(const std::string& listing,
                                     const fs::path& repository) {
  std::vector<JavaLibrary> jars;
  std::set<std::string> names;
  for (const std::string& line : std::vector<std::string>(
           absl::StrSplit(listing, '\n', absl::SkipEmpty()))) {
    std::string name = fs::path(line).filename();
    // Two groups may have an artifact of the same name.
    if (!names.insert(name).second)
      name = absl::StrJoin(absl::StrSplit(line, '/'), ".");
    jars.push_back({name, repository / line});
  }
  return jars;
}

// A zip's directory is at its end, so one that was cut short has none.
bool IsWhole(const JavaLibrary& jar) {
  return ReadZip(ReadFile(jar.path).value_or(""), "/MANIFEST.MF").ok();
}

absl::StatusOr<std::string> RunResolver(
    const std::vector<std::string>& coordinates, const fs::path& repository) {
  ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
  ASSIGN_OR_RETURN(std::string curl, FindCurl());
  if (isatty(STDERR_FILENO) != 0)
    PrintError(
        absl::StrCat("resolving ", absl::StrJoin(coordinates, ", "), "\n"));
  Command command =
      jdk.Java({"-cp", SharedPath("maven-resolver.jar"), "dawn.maven.Resolve",
                curl, RepositoryUrl(), repository});
  command.insert(command.end(), coordinates.begin(), coordinates.end());
  ChooseLocaleFor(absl::StrJoin(command, " "));
  ASSIGN_OR_RETURN(Captured captured, Capture(command));
  if (captured.outcome.succeeded()) return captured.output;
  return absl::UnavailableError(
      absl::StrCat("cannot resolve `[java-deps]` from ", RepositoryUrl(), ": ",
                   absl::StripAsciiWhitespace(captured.outcome.messages)));
}

// Without comments, and however the file was saved.
std::set<std::string> EntriesOf(absl::string_view lock) {
  std::set<std::string> entries;
  absl::ConsumePrefix(&lock, "\xEF\xBB\xBF");
  for (absl::string_view line :
       absl::StrSplit(lock, '\n', absl::SkipWhitespace())) {
    std::vector<std::string> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    if (!words.empty() && words[0][0] != '#')
      entries.insert(absl::StrJoin(words, " "));
  }
  return entries;
}

}  // namespace

std::vector<std::string> CoordinatesOf(const PackageGraph& graph) {
  std::map<std::string, std::string> highest;
  for (const Package* package : graph.packages()) {
    for (const Listed& dependency : package->manifest.java_dependencies) {
      std::string& best =
          highest[dependency.text.substr(0, dependency.text.rfind(':'))];
      if (strverscmp(dependency.text.c_str(), best.c_str()) > 0)
        best = dependency.text;
    }
  }
  std::vector<std::string> coordinates;
  coordinates.reserve(highest.size());
  for (const auto& [artifact, coordinate] : highest)
    coordinates.push_back(coordinate);
  return coordinates;
}

std::vector<JavaLibrary> KeptJars(const std::vector<std::string>& coordinates) {
  std::pair<std::string, std::string> record = absl::StrSplit(
      ReadFile(RecordOf(coordinates)).value_or(""), absl::MaxSplits('\n', 1));
  if (record.first != CacheKey({record.second})) return {};
  std::vector<JavaLibrary> jars =
      LibrariesIn(record.second, CacheHome() / "maven");
  return absl::c_all_of(jars, IsWhole) ? jars : std::vector<JavaLibrary>();
}

absl::StatusOr<std::vector<JavaLibrary>> ResolveJars(
    const std::vector<std::string>& coordinates) {
  if (coordinates.empty()) return std::vector<JavaLibrary>();
  if (std::vector<JavaLibrary> jars = KeptJars(coordinates); !jars.empty())
    return jars;
  fs::path record = RecordOf(coordinates);
  fs::path repository = record.parent_path();
  std::error_code error;

  // The resolver is not safe beside another on the same repository.
  fs::create_directories(repository, error);
  Descriptor lock(open(repository.c_str(), O_RDONLY | O_CLOEXEC));
  if (lock.number() < 0 || flock(lock.number(), LOCK_EX) != 0)
    return absl::UnavailableError(
        "cannot use " + repository.string() +
        ": set XDG_CACHE_HOME to a folder that can be written");
  ASSIGN_OR_RETURN(std::string listing, RunResolver(coordinates, repository));
  // The resolver trusts any file that it finds in its repository.
  bool was_damaged = false;
  for (const JavaLibrary& jar : LibrariesIn(listing, repository))
    was_damaged |= !IsWhole(jar) && fs::remove(jar.path, error);
  if (was_damaged) {
    ASSIGN_OR_RETURN(listing, RunResolver(coordinates, repository));
  }
  RETURN_IF_ERROR(WriteFile(record, CacheKey({listing}) + "\n" + listing));
  return LibrariesIn(listing, repository);
}

absl::StatusOr<std::string> LockFor(const std::vector<std::string>& coordinates,
                                    const std::vector<JavaLibrary>& jars) {
  std::string text =
      "# Written by `dawn lock`: every jar that [java-deps] brings, with its "
      "SHA-256.\nschema 1\n";
  for (const std::string& coordinate : coordinates)
    absl::StrAppend(&text, "coord ", coordinate, "\n");
  std::map<std::string, std::string> hashes;
  for (const JavaLibrary& jar : jars) {
    ASSIGN_OR_RETURN(std::string content, ReadFile(jar.path));
    hashes[jar.name] = Sha256().Add(content).Hex();
  }
  for (const auto& [name, hash] : hashes)
    absl::StrAppend(&text, "artifact ", hash, "  ", name, "\n");
  return text;
}

absl::Status CheckLock(const std::string& path, const std::string& lock) {
  absl::StatusOr<std::string> stored = ReadFile(path);
  if (!stored.ok()) return absl::UnavailableError(stored.status().message());
  std::set<std::string> locked = EntriesOf(*stored);
  std::set<std::string> found = EntriesOf(lock);
  if (locked == found) return absl::OkStatus();
  std::string message =
      path + " does not match what `[java-deps]` resolves to\n";
  for (const std::string& entry : locked) {
    if (!found.contains(entry))
      absl::StrAppend(&message, "  locked:   ", entry, "\n");
  }
  for (const std::string& entry : found) {
    if (!locked.contains(entry))
      absl::StrAppend(&message, "  resolved: ", entry, "\n");
  }
  return absl::UnavailableError(message +
                                "If the change is meant, run `dawn lock`.");
}

}  // namespace dawn
