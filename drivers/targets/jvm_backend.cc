#include "drivers/targets/jvm_backend.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/cache/cache.h"
#include "drivers/packages/jdk.h"
#include "ir-schema/base/status.h"
#include "passes/lib/jvm/jar.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kMainClass[] = "dawn.Main";
constexpr int kFirstToWarnOfNativeAccess = 21;

std::string ClassPath(const std::string& jar, std::vector<std::string> others) {
  others.insert(others.begin(), jar);
  return absl::StrJoin(others, ":");
}

// What a jar lists is relative to the file that a link leads to when `-cp`
// names the link, but to the link when another manifest does.
std::vector<std::string> EntriesForManifest(
    const std::vector<std::string>& class_path) {
  std::vector<std::string> entries;
  for (const std::string& entry : class_path) {
    std::error_code error;
    std::vector<std::string> reached = fs::is_symlink(entry, error)
                                           ? ReachedThrough(entry)
                                           : std::vector{entry};
    entries.insert(entries.end(), reached.begin(), reached.end());
  }
  return entries;
}

std::string FindNativeImage() {
  for (const char* variable : {"GRAALVM_HOME", "JAVA_HOME"}) {
    std::string home = Environment(variable);
    std::string path =
        home.empty() ? "" : FindProgram(home + "/bin/native-image");
    if (!path.empty()) return path;
  }
  return FindProgram("native-image");
}

absl::Status BuildNativeImage(const std::string& jar,
                              const BuildOptions& options) {
  std::string tool = FindNativeImage();
  if (tool.empty()) {
    return absl::UnavailableError(
        "`--native` needs GraalVM's `native-image`: get GraalVM for JDK 17 or "
        "newer from https://www.graalvm.org/downloads/, and put its bin on "
        "PATH or set GRAALVM_HOME\nA program with no `use java` can also be "
        "built with `dawnc build`.");
  }
  Cache cache;
  RETURN_IF_ERROR(cache.Open());
  std::string input = cache.ScratchPath("program.jar");
  fs::path folder = cache.ScratchPath("image");
  fs::path output(options.output);
  std::error_code error;
  fs::create_directory(folder, error);
  RETURN_IF_ERROR(WriteFile(input, jar));
  ASSIGN_OR_RETURN(Captured captured,
                   Capture({tool, "--no-fallback", "-cp",
                            ClassPath(input, options.WholeClassPath()),
                            kMainClass, "-o", folder / output.filename()}));
  if (!captured.outcome.succeeded()) {
    return absl::UnavailableError(absl::StrCat(
        "`native-image` failed\n", captured.output, captured.outcome.messages,
        "Dawn's own code uses no reflection. A Java library that does must "
        "bring its own reachability metadata."));
  }
  // An image may need shared libraries of the JDK's beside it.
  for (fs::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() != ".so") continue;
    ASSIGN_OR_RETURN(std::string library, ReadFile(entry->path()));
    RETURN_IF_ERROR(
        WriteFile(output.parent_path() / entry->path().filename(), library));
  }
  ASSIGN_OR_RETURN(std::string image, ReadFile(folder / output.filename()));
  return WriteFile(output, image, true);
}

}  // namespace

std::vector<Step> JvmBackend::FinalSteps(const BuildOptions& options) const {
  std::vector<std::string> arguments = {"--runtime", SharedPath("runtime.jar")};
  if (options.output.empty() || options.native_image)
    return {{Stage::kSplit}, {Stage::kEmitJvm, arguments}};
  // The JVM starts from the jar's real folder, and knows a folder by its slash.
  std::error_code error;
  fs::path folder = fs::weakly_canonical(
      fs::absolute(options.output, error).parent_path(), error);
  for (const std::string& entry : EntriesForManifest(options.class_path)) {
    fs::path path(entry);
    path = fs::weakly_canonical(path.parent_path(), error) / path.filename();
    arguments.push_back(absl::StrCat(
        "--class-path=",
        path.lexically_normal().lexically_relative(folder).string(),
        fs::is_directory(entry, error) ? "/" : ""));
  }
  for (const JavaLibrary& library : options.libraries)
    arguments.push_back("--class-path=lib/" + library.name);
  return {{Stage::kSplit}, {Stage::kEmitJvm, arguments}};
}

absl::Status JvmBackend::Build(const std::vector<ArtifactFile>& files,
                               const BuildOptions& options) const {
  const std::string& jar = files.at(0).content;
  if (options.native_image) return BuildNativeImage(jar, options);
  fs::path folder = fs::path(options.output).parent_path() / "lib";
  for (const JavaLibrary& library : options.libraries) {
    std::error_code error;
    fs::create_directory(folder, error);
    ASSIGN_OR_RETURN(std::string content, ReadFile(library.path));
    RETURN_IF_ERROR(WriteFile(folder / library.name, content));
  }
  return WriteArtifact(files, options.output);
}

absl::Status JvmBackend::AddBuildTo(Script& script, const std::string& stream,
                                    const BuildOptions& options) const {
  if (options.native_image)
    return Failure(
        "`--print-pipeline` ends at the jar, so it takes no `--native`");
  script.AddExtract(stream, options.output);
  fs::path folder = fs::path(options.output).parent_path() / "lib";
  if (!options.libraries.empty()) script.Add({"mkdir", "-p", "--", folder});
  for (const JavaLibrary& library : options.libraries)
    script.Add({"cp", "--", library.path, folder / library.name});
  return absl::OkStatus();
}

absl::StatusOr<int> JvmBackend::Run(const std::vector<ArtifactFile>& files,
                                    const BuildOptions& options,
                                    const Command& command) const {
  ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
  Command java = command;
  {
    Cache cache;
    RETURN_IF_ERROR(cache.Open());
    std::string key = CacheKey({files.at(0).content}) + ".jar";
    if (!cache.Has(key)) RETURN_IF_ERROR(cache.Put(key, files[0].content));
    java[0] = kMainClass;
    std::string paths = ClassPath(cache.PathOf(key), options.WholeClassPath());
    ChooseLocaleFor(paths);
    java.insert(java.begin(), {"-cp", paths});
    // The JVM heeds the manifest only under `-jar`. The flag slows its start.
    std::string native_access =
        ManifestAttribute(files[0].content, "Enable-Native-Access");
    if (!native_access.empty() && jdk.release >= kFirstToWarnOfNativeAccess)
      java.insert(java.begin(), "--enable-native-access=" + native_access);
    java = jdk.Java(java);
    // Someone must stay behind to remove a jar that is not to be kept.
    if (!cache.is_lasting()) return RunToEnd(java);
  }
  return Execute(java);
}

}  // namespace dawn
