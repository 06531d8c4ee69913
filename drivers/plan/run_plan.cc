#include "drivers/plan/run_plan.h"

#include <algorithm>
#include <filesystem>
#include <span>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/cache/cache.h"
#include "drivers/packages/jdk.h"
#include "drivers/plan/c_compiler.h"
#include "drivers/plan/native_image.h"
#include "drivers/plan/run_passes.h"
#include "drivers/plan/stub_compiler.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;
using Files = std::vector<ArtifactFile>;

absl::StatusOr<std::vector<Source>> SourcesIn(const std::string& bytes) {
  ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
  std::vector<Source> sources;
  for (const Record& record : stream.records) {
    if (record.kind != RecordKind::kSource) continue;
    ASSIGN_OR_RETURN(sources.emplace_back(), DecodeSource(record));
  }
  return sources;
}

// Only a program with a `use java` pays for finding the JDK and its classes, so
// `load` runs ahead of the others.
absl::StatusOr<std::string> RunWithJava(
    const Plan& plan, const std::vector<std::string>& class_path) {
  ASSIGN_OR_RETURN(
      std::string loaded,
      RunPasses(std::span(plan.passes).first(1), "", 0, plan.time_passes));
  ASSIGN_OR_RETURN(std::vector<Source> sources, SourcesIn(loaded));
  Cache cache;
  std::vector<std::string> indexes;
  if (std::ranges::any_of(sources, &Source::uses_java)) {
    RETURN_IF_ERROR(cache.Open());
    ASSIGN_OR_RETURN(indexes, IndexJava(class_path, cache));
  }
  return RunPasses(plan.PassesWith(indexes), std::move(loaded), 1,
                   plan.time_passes);
}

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
      PrintError(absl::StrCat("note: also compile ", stub.path, ", with -I ",
                              SharedPath("runtime-c"), "\n"));
    return WriteOrPrint(action.output, files[0].content);
  }

  absl::Status operator()(const CompileC& action) const {
    ASSIGN_OR_RETURN(Files files, FilesIn(stream));
    if (!AreCUnits(files))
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

absl::StatusOr<std::optional<Stream>> Compile(const Plan& plan,
                                              ErrorLog& errors) {
  std::string input;
  if (!plan.input.empty()) {
    ASSIGN_OR_RETURN(input, ReadFile(plan.input));
  }
  ASSIGN_OR_RETURN(std::string bytes,
                   plan.class_path ? RunWithJava(plan, *plan.class_path)
                                   : RunPasses(plan.passes, std::move(input), 0,
                                               plan.time_passes));
  absl::StatusOr<Stream> stream = ParseStream(bytes);
  if (!stream.ok()) {
    const Step& last = plan.passes.back();
    return absl::Status(
        last.is_foreign() ? absl::StatusCode::kUnavailable
                          : absl::StatusCode::kInternal,
        absl::StrCat(
            last.is_foreign() ? "" : "internal error: ", "the output of ",
            last.Name(), " is refused: ", stream.status().message()));
  }
  ASSIGN_OR_RETURN(bool has_errors, errors.Add(*stream, plan.project_folder));
  if (has_errors) return std::optional<Stream>();
  return std::optional(*std::move(stream));
}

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

absl::StatusOr<std::vector<Source>> LoadSources(const Plan& plan) {
  Step load = plan.passes.front();
  load.is_dumped = false;
  ASSIGN_OR_RETURN(std::string bytes, RunPasses({&load, 1}, ""));
  return SourcesIn(bytes);
}

}  // namespace dawn
