#include "drivers/plan/native_image.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/status.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

std::string FindNativeImage() {
  for (const char* variable : {"GRAALVM_HOME", "JAVA_HOME"}) {
    std::string home = Environment(variable);
    std::string path =
        home.empty() ? "" : FindProgram(home + "/bin/native-image");
    if (!path.empty()) return path;
  }
  return FindProgram("native-image");
}

}  // namespace

absl::Status BuildNativeImage(const std::string& jar,
                              std::vector<std::string> class_path,
                              const std::string& output) {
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
  class_path.insert(class_path.begin(), cache.ScratchPath("program.jar"));
  RETURN_IF_ERROR(WriteFile(class_path[0], jar));
  fs::path folder = cache.ScratchPath("image");
  fs::path image = folder / fs::path(output).filename();
  std::error_code error;
  fs::create_directory(folder, error);
  ASSIGN_OR_RETURN(Captured captured, Capture({tool, "--no-fallback", "-cp",
                                               absl::StrJoin(class_path, ":"),
                                               kMainClass, "-o", image}));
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
    RETURN_IF_ERROR(WriteFile(
        fs::path(output).parent_path() / entry->path().filename(), library));
  }
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(image));
  return WriteFile(output, bytes, true);
}

}  // namespace dawn
