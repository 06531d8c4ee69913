#include "drivers/packages/jdk.h"

#include <langinfo.h>

#include <algorithm>
#include <clocale>
#include <filesystem>
#include <iterator>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "drivers/base/toolchain.h"
#include "drivers/bazel/tool_flags.h"
#include "ir-schema/base/status.h"
#include "passes/lib/jvm/jar.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process.h"
#include "re2/re2.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr int kOldestVersion = 17;
constexpr char kAdvice[] =
    "install JDK 17 or newer, and put its `java` on PATH or set JAVA_HOME";

// Changes with any class that an entry of the class path brings.
std::string StampOfClasses(const std::string& path) {
  std::error_code error;
  std::vector<std::string> stamps;
  for (const std::string& entry : ReachedThrough(fs::absolute(path, error))) {
    stamps.push_back(StampOf(entry));
    for (const std::string& file : ClassFilesUnder(entry))
      stamps.push_back(StampOf(fs::path(entry) / file));
  }
  return CacheKey(stamps);
}

absl::StatusOr<std::string> Index(Command arguments, const std::string& stamp,
                                  const Cache& cache) {
  std::string tool = PassPath("java-index");
  std::string key = CacheKey({StampOf(tool), stamp}) + ".index";
  if (cache.Has(key)) return cache.PathOf(key);
  arguments.insert(arguments.begin(), tool);
  ASSIGN_OR_RETURN(Captured captured, Capture(arguments));
  if (captured.outcome.signal != 0)
    return absl::InternalError("internal error in `java-index`: it " +
                               captured.outcome.Ending());
  if (!captured.outcome.succeeded())
    return Failure(
        absl::StripTrailingAsciiWhitespace(captured.outcome.messages));
  RETURN_IF_ERROR(cache.Put(key, captured.output));
  return cache.PathOf(key);
}

}  // namespace

absl::StatusOr<Jdk> Jdk::Find() {
  std::string chosen = Environment("JAVA_HOME");
  Jdk jdk{FindProgram(chosen.empty() ? "java" : chosen + "/bin/java")};
  if (jdk.launcher.empty())
    return absl::UnavailableError(absl::StrCat(
        chosen.empty() ? "there is no `java` on PATH"
                       : "JAVA_HOME is " + chosen + ", which has no bin/java",
        ": ", kAdvice));

  // Reading a file takes far less time than asking a JVM.
  std::error_code error;
  jdk.home = fs::canonical(jdk.launcher, error).parent_path().parent_path();
  std::string version;
  if (!RE2::PartialMatch(ReadFile(jdk.home + "/release").value_or(""),
                         "JAVA_VERSION=\"([^\"]*)", &version)) {
    // A version manager's stand-in lies outside any JDK.
    ASSIGN_OR_RETURN(
        Captured captured,
        Capture({jdk.launcher, "-XshowSettings:properties", "-version"}));
    RE2::PartialMatch(captured.outcome.messages, "java\\.home = (.*)",
                      &jdk.home);
    if (!RE2::PartialMatch(captured.outcome.messages, "version \"([^\"]*)",
                           &version))
      return absl::UnavailableError(
          absl::StrCat(jdk.launcher, " does not say its version: ", kAdvice));
  }
  RE2::PartialMatch(version, "^(\\d+)", &jdk.release);
  if (jdk.release < kOldestVersion)
    return absl::UnavailableError(absl::StrCat(
        jdk.launcher, " is Java ", version, ", which is too old: ", kAdvice));
  return jdk;
}

Command Jdk::Java(Command arguments) const {
  arguments.insert(arguments.begin(), std::begin(kJvmFlags),
                   std::end(kJvmFlags));
  arguments.insert(arguments.begin(), launcher);
  return arguments;
}

std::vector<std::string> ExpandWildcard(const std::string& entry) {
  std::error_code error;
  fs::path folder = fs::absolute(entry, error).parent_path();
  if (fs::path(entry).filename() != "*" || !fs::is_directory(folder, error))
    return {entry};
  std::vector<std::string> jars;
  for (fs::directory_iterator file(folder, error), end; file != end;
       file.increment(error)) {
    fs::path extension = file->path().extension();
    if ((extension == ".jar" || extension == ".JAR") && file->exists(error))
      jars.push_back(file->path());
  }
  std::sort(jars.begin(), jars.end());
  return jars;
}

void ChooseLocaleFor(absl::string_view paths) {
  if (std::all_of(paths.begin(), paths.end(), absl::ascii_isascii)) return;
  // A locale that is not installed comes to the C locale too.
  bool is_ascii = std::setlocale(LC_ALL, "") == nullptr ||
                  absl::StartsWith(nl_langinfo(CODESET), "ANSI");
  std::setlocale(LC_ALL, "C");
  if (is_ascii) setenv("LC_ALL", "C.UTF-8", 1);
}

absl::StatusOr<std::vector<std::string>> IndexJava(
    const std::vector<std::string>& class_path, const Cache& cache) {
  ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
  std::vector<std::string> paths;
  ASSIGN_OR_RETURN(
      paths.emplace_back(),
      Index({"--jdk", jdk.home}, StampOf(jdk.home + "/lib/modules"), cache));
  for (const std::string& entry : class_path) {
    ASSIGN_OR_RETURN(paths.emplace_back(),
                     Index({entry}, StampOfClasses(entry), cache));
  }
  return paths;
}

}  // namespace dawn
