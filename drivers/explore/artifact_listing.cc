#include "drivers/explore/artifact_listing.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "drivers/base/artifact.h"
#include "drivers/explore/class_listing.h"
#include "ir-schema/base/status.h"
#include "ir-schema/core/linked_program.h"
#include "re2/re2.h"

namespace dawn {
namespace {

const LazyRE2 kConstantName = {R"(\b(constant\d+)\b)"};

// A section for each function, and for each stretch between two. A `#line` is
// left out, and gives the lines after it their number.
void AppendC(const ArtifactFile& file, std::vector<Section>& sections) {
  bool is_open = false;
  int number = Places::kNone;
  for (absl::string_view line : LinesOf(file.content)) {
    if (absl::ConsumePrefix(&line, "#line ")) {
      if (!absl::SimpleAtoi(line.substr(0, line.find(' ')), &number))
        number = Places::kNone;
      continue;
    }
    bool is_heading = absl::EndsWith(line, ") {") && line[0] != ' ';
    if (is_heading || (!is_open && !line.empty()))
      sections.push_back({is_heading ? std::string(line) : file.name});
    is_open = !line.empty();
    if (is_open) sections.back().Add(line, number);
  }
}

// Its places are the line numbers that the files hold.
absl::StatusOr<std::vector<Section>> SectionsOf(const Stream& artifact) {
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(artifact));
  std::vector<Section> sections;
  for (const ArtifactFile& file : files) {
    if (absl::EndsWith(file.name, ".class")) {
      RETURN_IF_ERROR(AppendClass(file.content, sections));
    } else if (absl::EndsWith(file.name, ".c")) {
      AppendC(file, sections);
    } else {
      Section& section = sections.emplace_back(Section{file.name});
      for (absl::string_view line : LinesOf(file.content)) section.Add(line);
    }
  }
  return sections;
}

// An emitter keeps one plain number for a line, and `emit-c` only for a
// debugger. So it runs again, on a program whose lines are numbers of places.
absl::StatusOr<std::vector<Section>> EmitWithPlaces(Stage emitter,
                                                    const Stream& core,
                                                    Places& places,
                                                    Deadline deadline) {
  ASSIGN_OR_RETURN(CoreModule program,
                   DecodeProgram(core.records, core.header.stage));
  for (Function& function : program.functions()) places.Relabel(function);
  PassRun run{{emitter}};
  if (emitter == Stage::kEmitC) run.step.arguments = {"--debug=."};
  RunRow({&run, 1}, BytesOf({core.header, EncodeProgram(program)}), deadline);
  if (run.has_failed) return absl::UnavailableError(run.message);
  ASSIGN_OR_RETURN(Stream artifact, ParseStream(run.output));
  return SectionsOf(artifact);
}

// The definitions of the constants that `functions` name.
Section ConstantsFor(const std::vector<Section>& functions,
                     const std::vector<Section>& all) {
  std::set<std::string> named;
  std::string name;
  for (const Section& function : functions) {
    for (const std::string& line : function.lines) {
      for (re2::StringPiece rest = line;
           RE2::FindAndConsume(&rest, *kConstantName, &name);)
        named.insert(name);
    }
  }
  Section constants{"constants"};
  for (const Section& section : all) {
    for (const std::string& line : section.lines) {
      if (absl::StartsWith(line, "static ") &&
          RE2::PartialMatch(line, *kConstantName, &name) &&
          named.erase(name) > 0)
        constants.Add(line);
    }
  }
  return constants;
}

}  // namespace

absl::StatusOr<std::vector<Section>> ListArtifact(const Stream& artifact,
                                                  const Stream& core,
                                                  bool is_whole, Places& places,
                                                  Deadline deadline) {
  ASSIGN_OR_RETURN(std::vector<Section> sections, SectionsOf(artifact));
  Stage emitter = artifact.header.stage;
  if (emitter == Stage::kEmitTile) return sections;

  ASSIGN_OR_RETURN(std::vector<Section> twins,
                   EmitWithPlaces(emitter, core, places, deadline));
  std::map<std::string, const Section*> twin_named;
  for (const Section& twin : twins) twin_named[twin.name] = &twin;
  std::vector<Section> own;
  for (Section& section : sections) {
    section.places.assign(section.lines.size(), Places::kNone);
    auto found = twin_named.find(section.name);
    if (found == twin_named.end() || absl::EndsWith(section.name, ".c"))
      continue;
    const Section& twin = *found->second;
    if (twin.lines.size() == section.lines.size()) section.places = twin.places;
    if (*std::ranges::max_element(twin.places) > Places::kNone)
      own.push_back(section);
  }
  if (is_whole) return sections;
  if (Section constants = ConstantsFor(own, sections); !constants.lines.empty())
    own.insert(own.begin(), std::move(constants));
  return own;
}

}  // namespace dawn
