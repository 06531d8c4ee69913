#include "drivers/packages/maven.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <optional>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/download.h"
#include "drivers/packages/jdk.h"
#include "drivers/packages/sha256.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/jvm/zip.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process.h"
#include "passes/load/url.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// The file that lists the jars that those coordinates came to, under a line
// with the list's hash.
fs::path RecordOf(const std::vector<std::string>& coordinates) {
  return CacheHome() / "maven" / (CacheKey(coordinates) + ".listing");
}

constexpr char kCentral[] = "https://repo.maven.apache.org/maven2";

absl::StatusOr<std::string> RepositoryUrl() {
  std::string mirror(
      absl::StripAsciiWhitespace(Environment("DAWN_MAVEN_MIRROR")));
  if (mirror.empty()) return kCentral;
  if (absl::StrContains(mirror, "://")) return mirror;
  std::error_code error;
  if (fs::is_directory(mirror, error))
    return "file://" + PercentEncoded(fs::absolute(mirror, error), "/-._");
  // It may be a URL without its scheme, and so hold a password.
  return absl::UnavailableError(
      "DAWN_MAVEN_MIRROR is neither a folder nor a URL that starts with "
      "https:// or http://");
}

struct Resolution {
  // Those of the coordinates that lost to a higher version.
  std::set<std::string> outranked;
  std::vector<JavaLibrary> jars;
};

// Reads what drivers/maven-resolver prints.
Resolution ResolutionIn(const std::string& listing,
                        const fs::path& repository) {
  Resolution resolution;
  std::set<std::string> names;
  for (absl::string_view text :
       absl::StrSplit(listing, '\n', absl::SkipEmpty())) {
    if (absl::ConsumePrefix(&text, "outranked ")) {
      resolution.outranked.emplace(text);
      continue;
    }
    std::string line(text);
    std::string name = fs::path(line).filename();
    // Two groups may have an artifact of the same name.
    if (!names.insert(name).second)
      name = absl::StrJoin(absl::StrSplit(line, '/'), ".");
    resolution.jars.push_back({name, repository / line});
  }
  return resolution;
}

bool IsWhole(const JavaLibrary& jar) {
  return HasZipDirectory(ReadFile(jar.path).value_or(""));
}

absl::StatusOr<std::string> RunResolver(
    const std::vector<std::string>& coordinates, const fs::path& repository) {
  ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
  ASSIGN_OR_RETURN(std::string url, RepositoryUrl());
  ASSIGN_OR_RETURN(Command curl, CurlCommandFor(url));
  if (isatty(STDERR_FILENO) != 0)
    PrintError(
        absl::StrCat("resolving ", absl::StrJoin(coordinates, ", "), "\n"));
  Command command =
      jdk.Java({"-cp", SharedPath("maven-resolver.jar"), "dawn.maven.Resolve",
                repository, absl::StrJoin(coordinates, ",")});
  command.insert(command.end(), curl.begin(), curl.end());
  ChooseLocaleFor(absl::StrJoin(command, " "));
  ASSIGN_OR_RETURN(Descriptor input, Descriptor::InMemory(QuotedForCurl(url)));
  ASSIGN_OR_RETURN(auto pipe, Descriptor::Pipe());
  ASSIGN_OR_RETURN(Process resolver,
                   Process::Start(command, input, &pipe.second));
  pipe.second = Descriptor();
  ASSIGN_OR_RETURN(std::string listing, ReadDescriptor(pipe.first.number()));
  Outcome outcome = resolver.Wait();
  if (outcome.succeeded()) return listing;
  return absl::UnavailableError(absl::StrCat(
      "cannot resolve `[java-deps]` from ", WithoutSecrets(url), ": ",
      WithoutSecrets(
          std::string(absl::StripAsciiWhitespace(outcome.messages)))));
}

std::optional<Resolution> KeptResolution(
    const std::vector<std::string>& coordinates) {
  std::pair<std::string, std::string> record = absl::StrSplit(
      ReadFile(RecordOf(coordinates)).value_or(""), absl::MaxSplits('\n', 1));
  if (record.first != CacheKey({record.second})) return std::nullopt;
  Resolution kept = ResolutionIn(record.second, CacheHome() / "maven");
  if (!absl::c_all_of(kept.jars, IsWhole)) return std::nullopt;
  return kept;
}

absl::StatusOr<Resolution> Resolve(
    const std::vector<std::string>& coordinates) {
  if (coordinates.empty()) return Resolution();
  if (std::optional<Resolution> kept = KeptResolution(coordinates))
    return *kept;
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
  for (const JavaLibrary& jar : ResolutionIn(listing, repository).jars)
    was_damaged |= !IsWhole(jar) && fs::remove(jar.path, error);
  if (was_damaged) {
    ASSIGN_OR_RETURN(listing, RunResolver(coordinates, repository));
  }
  RETURN_IF_ERROR(WriteFile(record, CacheKey({listing}) + "\n" + listing));
  return ResolutionIn(listing, repository);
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
  // Each after its artifact, by which the class path is ordered.
  std::set<std::pair<std::string, std::string>> sorted;
  for (const Package* package : graph.packages()) {
    for (const Listed& dependency : package->manifest.java_dependencies)
      sorted.emplace(dependency.text.substr(0, dependency.text.rfind(':')),
                     dependency.text);
  }
  std::vector<std::string> coordinates;
  coordinates.reserve(sorted.size());
  for (const auto& [artifact, coordinate] : sorted)
    coordinates.push_back(coordinate);
  return coordinates;
}

std::vector<JavaLibrary> KeptJars(const std::vector<std::string>& coordinates) {
  return KeptResolution(coordinates).value_or(Resolution()).jars;
}

absl::StatusOr<std::vector<JavaLibrary>> ResolveJars(
    const std::vector<std::string>& coordinates) {
  ASSIGN_OR_RETURN(Resolution resolution, Resolve(coordinates));
  return std::move(resolution.jars);
}

absl::StatusOr<std::string> LockFor(
    const std::vector<std::string>& coordinates) {
  ASSIGN_OR_RETURN(Resolution resolution, Resolve(coordinates));
  std::string text =
      "# Written by `dawn lock`: every jar that [java-deps] brings, with its "
      "SHA-256.\nschema 1\n";
  for (const std::string& coordinate : coordinates) {
    if (!resolution.outranked.contains(coordinate))
      absl::StrAppend(&text, "coord ", coordinate, "\n");
  }
  std::map<std::string, std::string> hashes;
  for (const JavaLibrary& jar : resolution.jars) {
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
