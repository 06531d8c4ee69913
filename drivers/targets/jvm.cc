// A jar, and `java` or GraalVM's `native-image`.

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/jdk.h"
#include "drivers/plan/native_image.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/jvm/jar.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr int kFirstToWarnOfNativeAccess = 21;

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

Command EmitterArguments(const BuildOptions& options, const Inputs& inputs) {
  Command arguments = {"--runtime", SharedPath("runtime.jar")};
  if (options.output.empty() || options.native_image) return arguments;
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
  for (const JavaLibrary& library : inputs.libraries)
    arguments.push_back("--class-path=lib/" + library.name);
  return arguments;
}

absl::StatusOr<std::vector<Action>> Actions(const BuildOptions& options,
                                            const Inputs& inputs) {
  if (options.native_image)
    return std::vector<Action>{
        CompileJar{WholeClassPath(options, inputs), options.output}};
  // The jar comes last, so that one that is there has its libraries.
  std::vector<Action> actions;
  fs::path folder = fs::path(options.output).parent_path() / "lib";
  if (!inputs.libraries.empty()) actions.emplace_back(MakeFolder{folder});
  for (const JavaLibrary& library : inputs.libraries)
    actions.emplace_back(CopyFile{library.path, folder / library.name});
  actions.emplace_back(SaveFiles{options.output});
  return actions;
}

absl::StatusOr<int> Run(const std::vector<ArtifactFile>& files,
                        const BuildOptions& options, const Inputs& inputs,
                        const Command& command) {
  ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
  // The other parts' jars are named by their numbers, and have no runtime.
  std::vector<ArtifactFile> jars = files;
  std::stable_partition(jars.begin(), jars.end(), [](const ArtifactFile& it) {
    return it.name == "program.jar";
  });
  std::vector<std::string> parts;
  for (size_t i = 1; i < jars.size(); ++i)
    parts.push_back(fs::path(jars[i].name).stem());
  const std::string& jar = jars[0].content;
  Command java = command;
  {
    Cache cache;
    RETURN_IF_ERROR(cache.Open());
    std::vector<std::string> class_path;
    for (const ArtifactFile& file : jars) {
      std::string key = CacheKey({file.content}) + ".jar";
      if (!cache.Has(key)) RETURN_IF_ERROR(cache.Put(key, file.content));
      class_path.push_back(cache.PathOf(key));
    }
    for (std::string& entry : WholeClassPath(options, inputs))
      class_path.push_back(std::move(entry));
    std::string paths = absl::StrJoin(class_path, ":");
    ChooseLocaleFor(paths);
    java[0] = kMainClass;
    java.insert(java.begin(), {"-cp", paths});
    if (!parts.empty())
      java.insert(java.begin(), "-Ddawn.parts=" + absl::StrJoin(parts, ","));
    // The JVM heeds the manifest only under `-jar`. The flag slows its start.
    std::string native_access = ManifestAttribute(jar, "Enable-Native-Access");
    if (!native_access.empty() && jdk.release >= kFirstToWarnOfNativeAccess)
      java.insert(java.begin(), "--enable-native-access=" + native_access);
    java = jdk.Java(java);
    // Someone must stay behind to remove a jar that is not to be kept.
    if (!cache.is_lasting()) return RunToEnd(java);
  }
  return Execute(java);
}

}  // namespace

constexpr Target kJvmTarget = {.emitter = Stage::kEmitJvm,
                               .has_java = true,
                               .suffix =
                                   [](const BuildOptions& options) {
                                     return options.native_image ? "" : ".jar";
                                   },
                               .emitter_arguments = EmitterArguments,
                               .actions = Actions,
                               .run = Run};

}  // namespace dawn
