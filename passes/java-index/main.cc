#include <unistd.h>

#include "ir-schema/base/status.h"
#include "passes/java-index/class_path.h"
#include "passes/java-index/jdk_image.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

constexpr char kHelp[] =
    R"(usage: java-index (--jdk HOME | JAR | FOLDER) >OUTPUT

Writes the public signatures of a JDK or of one entry of a class path, for
`check --java-index`. ir-schema/java.proto gives the format. A jar brings what
its manifest lists under Class-Path.

Exits 0; 2 for misuse, or input that cannot be read.
)";

absl::StatusOr<std::vector<JavaClass>> ReadJdk(const std::string& home) {
  ASSIGN_OR_RETURN(std::string image, ReadFile(home + "/lib/modules"));
  return ReadJdkImage(image);
}

absl::Status Run(const std::vector<std::string>& words) {
  ASSIGN_OR_RETURN(CommandLine line,
                   CommandLine::Parse(words, {{"--jdk", nullptr, ""},
                                              {"--help", nullptr, ""}}));
  if (line.Has("--help")) return WriteDescriptor(STDOUT_FILENO, kHelp);
  if (line.operands().size() != 1)
    return Failure("it takes one path; see --help");
  const std::string& path = line.operands()[0];
  absl::StatusOr<std::vector<JavaClass>> classes =
      line.Has("--jdk") ? ReadJdk(path) : ReadClassPathEntry(path);
  if (!classes.ok()) return Failure(path, ": ", classes.status().message());
  return WriteDescriptor(STDOUT_FILENO, EncodeJavaIndex(*std::move(classes)));
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunOnLargeStack("java-index", [&] {
    absl::Status status = dawn::Run({argv + 1, argv + argc});
    if (status.ok()) return dawn::kExitOk;
    std::fprintf(stderr, "java-index: %s\n",
                 std::string(status.message()).c_str());
    return dawn::kExitMisuse;
  });
}
