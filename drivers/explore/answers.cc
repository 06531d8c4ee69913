#include "drivers/explore/answers.h"

#include <algorithm>
#include <filesystem>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "drivers/base/artifact.h"
#include "drivers/base/json.h"
#include "drivers/explore/artifact_listing.h"
#include "drivers/explore/build.h"
#include "drivers/explore/editor_diagnostics.h"
#include "drivers/lsp/protocol.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostListedLines = 50'000;
constexpr size_t kLongestListedLine = 2000;

// Of the passes that succeeded, in order.
using Outputs = std::vector<std::string>;

// As one stream, which has a file for each.
absl::Status Keep(const Outputs& outputs, const Descriptor& file) {
  Stream all{Header().After(Stage::kEmitC)};
  for (const std::string& output : outputs)
    all.records.push_back(Encode(ArtifactFile{"output", output}));
  return WriteDescriptor(file.number(), BytesOf(all));
}

absl::StatusOr<Outputs> ReadKept(const Descriptor& file) {
  // By name, as other processes share the descriptor's offset.
  ASSIGN_OR_RETURN(Stream all, ReadStreamFile(absl::StrCat("/proc/self/fd/",
                                                           file.number())));
  Outputs outputs;
  for (const Record& record : all.records) {
    ASSIGN_OR_RETURN(ArtifactFile output, DecodeFile(record));
    outputs.push_back(std::move(output.content));
  }
  return outputs;
}

bool IsArtifact(const Stream& stream) {
  return absl::string_view(InfoOf(stream.header.stage).language) == "Artifact";
}

// What is too long is cut at its end, so the code of `file` goes to the start.
void MakeRoomFor(const std::string& file, const Places& places,
                 std::vector<Section>& sections) {
  size_t count = 0;
  for (const Section& section : sections) count += section.lines.size();
  if (count <= kMostListedLines) return;
  auto is_in_file = [&](int number) {
    const Place& place = places.all()[number];
    return !place.empty() && place.back().first == file;
  };
  std::stable_partition(
      sections.begin(), sections.end(), [&](const Section& section) {
        return std::ranges::any_of(section.places, is_in_file);
      });
}

Json ListingJson(const std::vector<Section>& sections, const Places& places) {
  Json listed = Json::array();
  size_t count = 0;
  for (const Section& section : sections) {
    size_t room = kMostListedLines - std::min(count, kMostListedLines);
    count += section.lines.size();
    if (room == 0) continue;
    Json lines = Json::array();
    for (const std::string& line :
         std::span(section.lines).first(std::min(room, section.lines.size())))
      lines.push_back(line.size() <= kLongestListedLine
                          ? line
                          : line.substr(0, kLongestListedLine) + " ...");
    listed.push_back({{"name", section.name},
                      {"lines", std::move(lines)},
                      {"places", section.places}});
  }
  return {{"sections", std::move(listed)},
          {"places", places.all()},
          {"leftOut", count - std::min(count, kMostListedLines)}};
}

Json RunJson(const PassRun& run) {
  const StageInfo& info = InfoOf(run.step.stage);
  return {{"name", fs::path(run.step.Name()).filename().string()},
          {"stage", info.name},
          {"isInserted", run.step.is_foreign()},
          {"language", info.language},
          {"guarantee", info.guarantee},
          {"state", run.has_succeeded ? "done"
                    : run.has_failed  ? "failed"
                                      : "unreached"},
          {"message", run.message},
          {"milliseconds", run.cpu_seconds * 1000},
          {"bytes", run.has_succeeded ? run.output.size() : 0}};
}

class Answerer {
 public:
  Answerer(const Session& session, const KeptBuilds& kept,
           const Question& question, Json body)
      : session_(session),
        kept_(kept),
        question_(question),
        body_(std::move(body)) {}

  absl::StatusOr<std::string> Run() const {
    if (question_.kind == "wasm") return Wasm();
    ASSIGN_OR_RETURN(Json answer, AsJson());
    return Dump(answer);
  }

 private:
  absl::StatusOr<Json> AsJson() const {
    const std::string& kind = question_.kind;
    if (kind == "target") return DescribeTarget();
    if (kind == "file") return OwnFile();
    if (kind == "build") return BuildAndList();
    if (kind == "listing") return ViewKept();
    if (kind != "diagnostics") return Failure("there is no question ", kind);
    ASSIGN_OR_RETURN(EditedProgram program, Program());
    return DiagnosticsOf(session_, program);
  }

  bool Says(const char* key) const { return Member(body_, key) == true; }

  absl::StatusOr<int> NumberAt(const char* key) const {
    const Json& number = Member(body_, key);
    if (!number.is_number_unsigned() || number.get<uint64_t>() > INT32_MAX)
      return Failure("`", key, "` must be a number");
    return number.get<int>();
  }

  absl::StatusOr<Json> DescribeTarget() const {
    if (session_.target.empty()) return Json();
    ASSIGN_OR_RETURN(Project project, Project::Find(session_.target));
    ASSIGN_OR_RETURN(FilePaths files, OwnFilesOf(session_));
    Json names = Json::array();
    for (const auto& [name, path] : files) names.push_back(name);
    std::error_code error;
    return Json{{"path", fs::canonical(session_.target, error).string()},
                {"entry", EntryOf(project)},
                {"files", names}};
  }

  absl::StatusOr<Json> OwnFile() const {
    ASSIGN_OR_RETURN(std::string name, TextIn(body_, "name"));
    ASSIGN_OR_RETURN(FilePaths files, OwnFilesOf(session_));
    if (!files.contains(name))
      return Failure(name, " is not one of the target's own files");
    ASSIGN_OR_RETURN(std::string text, ReadFile(files[name]));
    return Json(text);
  }

  absl::StatusOr<EditedProgram> Program() const {
    const Json& given = Member(body_, "edits");
    if (!given.is_object()) return Failure("`edits` must be an object");
    FileTexts edits;
    for (const auto& edit : given.items()) {
      if (!edit.value().is_string())
        return Failure("the edit of ", edit.key(), " must be a text");
      edits[edit.key()] = edit.value().get<std::string>();
    }
    return Says("playground") ? EditedProgram::OfPlayground(edits)
                              : EditedProgram::OfTarget(session_, edits);
  }

  absl::StatusOr<Build> BuildFor(const Target& target) const {
    ASSIGN_OR_RETURN(EditedProgram program, Program());
    return BuildProgram(session_, program, target,
                        TextIn(body_, "kernel").value_or(""), deadline_);
  }

  absl::StatusOr<std::string> Wasm() const {
    ASSIGN_OR_RETURN(Build build, BuildFor(kWasmTarget));
    for (const PassRun& run : build.runs) {
      if (run.has_failed) return absl::UnavailableError(run.message);
    }
    ASSIGN_OR_RETURN(Stream stream, ParseStream(build.runs.back().output));
    ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(stream));
    return std::move(files[0].content);
  }

  absl::StatusOr<const Target*> WantedTarget() const {
    for (const Target* target : {&kNativeTarget, &kJvmTarget, &kTileTarget}) {
      if (Member(body_, "emitter") == InfoOf(target->emitter).name)
        return target;
    }
    return Failure("`emitter` must be emit-c, emit-jvm or emit-tile");
  }

  // The view of one pass comes along, which spares the page a second request.
  // It is that of the page's stage, or of the pass inserted that far after it.
  absl::StatusOr<Json> BuildAndList() const {
    ASSIGN_OR_RETURN(const Target* target, WantedTarget());
    ASSIGN_OR_RETURN(Build build, BuildFor(*target));
    Json answer = {{"build", question_.number},
                   {"passes", Json::array()},
                   {"kernels", build.kernels},
                   {"kernel", build.kernel},
                   {"isOfTests", build.is_of_tests}};
    Outputs outputs;
    for (PassRun& run : build.runs) {
      answer["passes"].push_back(RunJson(run));
      if (run.has_succeeded) outputs.push_back(std::move(run.output));
    }
    RETURN_IF_ERROR(Keep(outputs, question_.keeping));

    size_t pass = 0;
    while (pass < outputs.size() &&
           Member(body_, "stage") != InfoOf(build.runs[pass].step.stage).name)
      ++pass;
    // If there is none, the page asks for it, and is then told why.
    answer["view"] =
        View(outputs, pass + NumberAt("after").value_or(0)).value_or(Json());
    return answer;
  }

  // Null when that build is no longer kept.
  absl::StatusOr<Json> ViewKept() const {
    ASSIGN_OR_RETURN(int build, NumberAt("build"));
    ASSIGN_OR_RETURN(int pass, NumberAt("pass"));
    if (!kept_.contains(build)) return Json();
    ASSIGN_OR_RETURN(Outputs outputs, ReadKept(kept_.at(build)));
    return View(outputs, pass);
  }

  absl::StatusOr<Json> View(const Outputs& outputs, size_t pass) const {
    if (pass >= outputs.size()) return Failure("that pass wrote nothing");
    ASSIGN_OR_RETURN(OwnModules own, OwnModules::In(outputs[0]));
    Json view = {{"pass", pass}};
    ASSIGN_OR_RETURN(Json after, List(outputs, pass, own));
    view["after"] = std::move(after);
    if (Says("withBefore") && pass > 0) {
      ASSIGN_OR_RETURN(Json before, List(outputs, pass - 1, own));
      view["before"] = std::move(before);
    }
    return view;
  }

  absl::StatusOr<Json> List(const Outputs& outputs, size_t pass,
                            const OwnModules& own) const {
    ASSIGN_OR_RETURN(Stream stream, ParseStream(outputs[pass]));
    Places places(own);
    std::vector<Section> sections;
    if (IsArtifact(stream)) {
      Stream core;
      do {
        ASSIGN_OR_RETURN(core, ParseStream(outputs[--pass]));
      } while (IsArtifact(core));
      ASSIGN_OR_RETURN(sections, ListArtifact(stream, core, Says("whole"),
                                              places, deadline_));
    } else {
      ASSIGN_OR_RETURN(sections, ListIr(stream, Says("whole"), places));
    }
    MakeRoomFor(TextIn(body_, "file").value_or(""), places, sections);
    return ListingJson(sections, places);
  }

  const Session& session_;
  const KeptBuilds& kept_;
  const Question& question_;
  Json body_;
  Deadline deadline_ = std::chrono::steady_clock::now() + session_.time_limit;
};

}  // namespace

absl::StatusOr<std::string> AnswerQuestion(const Session& session,
                                           const KeptBuilds& kept,
                                           const Question& question) {
  Json body = Json::parse(question.body, nullptr, false);
  if (!body.is_object()) return Failure("a question must be a JSON object");
  return Answerer(session, kept, question, std::move(body)).Run();
}

}  // namespace dawn
