#include "drivers/plan/run_plan.h"

#include <filesystem>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/plan/c_compiler.h"
#include "drivers/plan/native_image.h"
#include "drivers/plan/stub_compiler.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;
using Files = std::vector<ArtifactFile>;

absl::Status WriteOrPrint(const std::string& output, absl::string_view bytes) {
  return output == "-" ? PrintOutput(bytes) : WriteFile(output, bytes);
}

struct ActionRunner {
  absl::Status operator()(const MakeFolder& action) const {
    // Writing the output then fails, and says why.
    std::error_code ignored;
    fs::create_directories(action.path, ignored);
    return absl::OkStatus();
  }

  absl::Status operator()(const SaveIr& action) const {
    return action.output.empty() ? PrintOutput("ok\n")
                                 : WriteOrPrint(action.output, BytesOf(stream));
  }

  absl::Status operator()(const SaveFiles& action) const {
    ASSIGN_OR_RETURN(Files files, FilesIn(stream));
    return WriteArtifact(std::move(files), action.output);
  }

  absl::Status operator()(const SaveC& action) const {
    ASSIGN_OR_RETURN(Files files, FilesIn(stream));
    RETURN_IF_ERROR(CheckStubsAgainst(files[0].content, action.stubs));
    for (const CStub& stub : action.stubs.files)
      PrintError(absl::StrCat("note: also compile ", stub.path, ", with ",
                              absl::StrJoin(stub.header_flags, " "), "\n"));
    if (!action.stubs.library_flags.empty())
      PrintError(absl::StrCat("note: link with ",
                              absl::StrJoin(action.stubs.library_flags, " "),
                              "\n"));
    return WriteOrPrint(action.output, files[0].content);
  }

  absl::Status operator()(const CompileC& action) const {
    ASSIGN_OR_RETURN(Files files, FilesIn(stream));
    if (!action.build.has_objects && !AreCUnits(files))
      return WriteArtifact(std::move(files), action.output);
    ASSIGN_OR_RETURN(Descriptor executable,
                     CompileExecutable(files, action.build, plan.time_passes));
    ASSIGN_OR_RETURN(std::string bytes, ReadDescriptor(executable.number()));
    return WriteFile(action.output, bytes, true);
  }

  absl::Status operator()(const CompileJar& action) const {
    ASSIGN_OR_RETURN(Files files, FilesIn(stream));
    return BuildNativeImage(files[0].content, action.class_path, action.output);
  }

  absl::Status operator()(const CopyFile& action) const {
    ASSIGN_OR_RETURN(std::string content, ReadFile(action.source));
    return WriteFile(action.output, content);
  }

  const Plan& plan;
  const Stream& stream;
};

struct OutputLister {
  using Paths = std::vector<std::string>;

  static Paths Named(const std::string& output) {
    return output.empty() || output == "-" ? Paths() : Paths{output};
  }
  // The names are the emitter's, if the output is a folder.
  Paths OfEmitter(const std::string& output) const {
    std::error_code error;
    bool is_folder = stream != nullptr && fs::is_directory(output, error);
    return PathsFor(is_folder ? FilesIn(*stream).value_or(Files()) : Files(),
                    output);
  }

  Paths operator()(const MakeFolder&) const { return {}; }
  Paths operator()(const SaveIr& action) const { return Named(action.output); }
  Paths operator()(const SaveC& action) const { return Named(action.output); }
  Paths operator()(const SaveFiles& action) const {
    return OfEmitter(action.output);
  }
  Paths operator()(const CompileC& action) const {
    return OfEmitter(action.output);
  }
  Paths operator()(const CompileJar& action) const { return {action.output}; }
  Paths operator()(const CopyFile& action) const {
    bool is_there = ReadFile(action.output).value_or("") ==
                    ReadFile(action.source).value_or("");
    return is_there ? Paths() : Paths{action.output};
  }

  const Stream* stream;
};

}  // namespace

absl::Status Deliver(const Plan& plan, const Stream& stream) {
  for (const Action& action : plan.actions)
    RETURN_IF_ERROR(std::visit(ActionRunner{plan, stream}, action));
  return absl::OkStatus();
}

std::vector<std::string> OutputsOf(const Plan& plan, const Stream* stream) {
  std::vector<std::string> outputs;
  for (const Action& action : plan.actions) {
    for (std::string& path : std::visit(OutputLister{stream}, action))
      outputs.push_back(std::move(path));
  }
  return outputs;
}

}  // namespace dawn
