#include "drivers/explore/listing.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "ir-schema/base/status.h"
#include "ir-schema/core/core_codec.h"
#include "ir-schema/core/linked_program.h"
#include "ir-schema/core/traced_line.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/typed.h"

namespace dawn {
namespace {

// Takes `  @LINE` or `  @LINE:COLUMN` off the end of a tree's node. 0 if
// absent.
int TakeLine(absl::string_view& node) {
  size_t mark = node.rfind("  @");
  if (mark == node.npos) return 0;
  absl::string_view position = node.substr(mark + 3);
  int line = 0;
  if (!absl::SimpleAtoi(position.substr(0, position.find(':')), &line))
    return 0;
  node = node.substr(0, mark);
  return line;
}

class Lister {
 public:
  Lister(Stage stage, bool is_whole, Places& places)
      : stage_(stage), is_whole_(is_whole), places_(places) {}

  absl::StatusOr<std::vector<Section>> Run(const std::vector<Record>& records) {
    if (HasPassed(stage_, Stage::kLink)) {
      ASSIGN_OR_RETURN(CoreModule program, DecodeProgram(records, stage_));
      AddCore(program);
    } else {
      for (const Record& record : records) RETURN_IF_ERROR(AddModule(record));
    }
    return std::move(sections_);
  }

 private:
  bool IsShown(Symbol module) const {
    return is_whole_ || places_.own().names.contains(module.str());
  }

  Section& Open(absl::string_view name) {
    return sections_.emplace_back(Section{std::string(name)});
  }

  absl::Status AddModule(const Record& record) {
    if (record.kind == RecordKind::kSource) {
      ASSIGN_OR_RETURN(Source source, DecodeSource(record));
      if (IsShown(source.module)) AddSource(source);
    } else if (record.kind == RecordKind::kSyntax) {
      ASSIGN_OR_RETURN(SyntaxModule module, DecodeSyntax(record));
      if (IsShown(module.source.module)) AddSyntax(module);
    } else if (record.kind == RecordKind::kTyped) {
      ASSIGN_OR_RETURN(TypedModule module, DecodeTyped(record, stage_));
      if (IsShown(module.module)) AddTyped(module);
    } else if (record.kind == RecordKind::kCore) {
      ASSIGN_OR_RETURN(CoreModule module, DecodeCore(record, stage_));
      if (IsShown(module.name())) AddCore(module);
    } else if (record.kind == RecordKind::kInterface &&
               !HasPassed(stage_, Stage::kMatch)) {
      ASSIGN_OR_RETURN(Interface interface, DecodeInterface(record));
      if (IsShown(interface.module)) AddInterface(interface);
    }
    return absl::OkStatus();
  }

  void AddSource(const Source& source) {
    Section& section = Open(source.path);
    std::string text = Print(source);
    text.pop_back();
    // The heading and the imports come before the first line.
    int number = -static_cast<int>(source.imports.size());
    for (absl::string_view line : LinesOf(text))
      section.Add(line, places_.Add(source.path, std::max(number++, 0)));
  }

  void AddSyntax(const SyntaxModule& module) {
    Section& section = Open(module.source.path);
    std::string text = Print(module);
    for (absl::string_view line : LinesOf(text)) {
      int number = TakeLine(line);
      section.Add(line, places_.Add(module.source.path, number));
    }
  }

  void AddInterface(const Interface& interface) {
    std::string text = Print(interface);
    Section& section = Open("interface " + interface.module.str());
    for (absl::string_view line : LinesOf(text)) section.Add(line);
  }

  // A heading starts at the margin, and a line holds until the next.
  void AddTyped(const TypedModule& module) {
    std::string text = Print(module);
    auto function = module.functions.begin();
    int number = 0;
    for (absl::string_view line : LinesOf(text)) {
      if (absl::StartsWith(line, "fn ") && function != module.functions.end()) {
        Open(function->name.str());
        number = function++->location.line;
        line = line.substr(0, line.find("  # "));
      } else if (int next = TakeLine(line); next != 0) {
        number = next;
      }
      sections_.back().Add(line, places_.Add(module.path, number));
    }
  }

  void AddCore(CoreModule& module) {
    // The lines move out of the functions, so that the printer leaves them out.
    CoreModule shown(module.name());
    std::vector<std::vector<int>> places;
    for (Function& function : module.functions()) {
      bool has_own_lines = places_.Relabel(function);
      if (!has_own_lines && !IsShown(function.origin.module) &&
          module.name().empty())
        continue;
      places.push_back(TakePlaces(function));
      shown.Add(std::move(function));
    }

    // An empty line parts the shapes from the functions, and each from the
    // next.
    std::string text = Print(shown);
    std::vector<absl::string_view> parts = absl::StrSplit(text, "\n\n");
    Section& shapes = Open("module " + module.name().str());
    for (absl::string_view line : LinesOf(parts[0])) shapes.Add(line);
    for (size_t i = 0; i < places.size(); ++i) {
      Section& section = Open(shown.functions()[i].name.str());
      std::vector<absl::string_view> lines = LinesOf(parts[i + 1]);
      // The heading may have several lines.
      size_t extra = lines.size() - places[i].size();
      for (size_t at = 0; at < lines.size(); ++at)
        section.Add(lines[at], places[i][std::max(at, extra) - extra]);
    }
  }

  // One for the heading, and one for each label and instruction.
  static std::vector<int> TakePlaces(Function& function) {
    std::vector<int> places = {function.location.line};
    function.location = {};
    for (Block& block : function.blocks) {
      if (&block != function.blocks.data()) places.push_back(Places::kNone);
      for (Instruction& instruction : block.instructions)
        places.push_back(std::exchange(instruction.line, 0));
    }
    return places;
  }

  Stage stage_;
  bool is_whole_;
  Places& places_;
  std::vector<Section> sections_;
};

}  // namespace

absl::StatusOr<OwnModules> OwnModules::In(const std::string& sources) {
  ASSIGN_OR_RETURN(Stream stream, ParseStream(sources));
  OwnModules own;
  for (const Record& record : stream.records) {
    if (record.kind != RecordKind::kSource) continue;
    ASSIGN_OR_RETURN(Source source, DecodeSource(record));
    if (!source.is_local) continue;
    own.names.insert(source.module.str());
    own.paths.insert(source.path);
  }
  return own;
}

int Places::Add(const std::string& path, int line) {
  Place place;
  auto add = [&](const std::string& file, int number) {
    if (number > 0 && own_.paths.contains(file))
      place.emplace_back(file, number);
  };
  for (; IsTraced(line); line = TraceOf(line).call)
    add(TraceOf(line).path.str(), TraceOf(line).line);
  add(path, line);
  auto [entry, is_new] = numbers_.try_emplace(place, all_.size());
  if (is_new) all_.push_back(std::move(place));
  return entry->second;
}

bool Places::Relabel(Function& function) {
  const std::string& path = function.location.path;
  int line = function.location.line;
  int place = function.location.line = Add(path, line);
  bool is_own = place != kNone;
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      if (instruction.line != 0 && instruction.line != line) {
        line = instruction.line;
        place = Add(path, line);
      }
      instruction.line = place;
      is_own = is_own || place != kNone;
    }
  }
  return is_own;
}

absl::StatusOr<std::vector<Section>> ListIr(const Stream& stream, bool is_whole,
                                            Places& places) {
  return Lister(stream.header.stage, is_whole, places).Run(stream.records);
}

std::vector<absl::string_view> LinesOf(absl::string_view text) {
  std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

}  // namespace dawn
