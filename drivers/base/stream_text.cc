#include "drivers/base/stream_text.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "ir-schema/base/status.h"
#include "ir-schema/core/core_codec.h"
#include "ir-schema/core/linked_program.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/typed.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

std::string Print(const Diagnostic& diagnostic) { return Render(diagnostic); }

std::string Print(const ArtifactFile& file) {
  if (file.content.find('\0') != std::string::npos)
    return absl::StrCat("file ", file.name, " (", file.content.size(),
                        " bytes, which `dawn-ir extract` writes)\n");
  return absl::StrCat("file ", file.name, "\n", file.content);
}

template <typename Decoded>
absl::StatusOr<std::string> TextOf(const absl::StatusOr<Decoded>& decoded) {
  if (!decoded.ok()) return decoded.status();
  return Print(*decoded);
}

absl::StatusOr<std::string> RecordText(const Record& record, Stage stage) {
  switch (record.kind) {
    case RecordKind::kDiagnostic:
      return TextOf(DecodeDiagnostic(record));
    case RecordKind::kSource:
      return TextOf(DecodeSource(record));
    case RecordKind::kSyntax:
      return TextOf(DecodeSyntax(record));
    case RecordKind::kInterface:
      return TextOf(DecodeInterface(record));
    case RecordKind::kTyped:
      return TextOf(DecodeTyped(record, stage));
    case RecordKind::kCore:
      return TextOf(DecodeCore(record, stage));
    case RecordKind::kFile:
      return TextOf(DecodeFile(record));
    default:
      return Failure(
          "the IR is damaged: a header or a summary is out of place");
  }
}

}  // namespace

absl::StatusOr<std::string> StreamText(const Stream& stream) {
  std::string text =
      absl::StrCat("# ", InfoOf(stream.header.stage).language, " after ",
                   absl::StrJoin(stream.header.guarantees, " "), "\n");
  Stage stage = stream.header.stage;
  bool has_program = false;
  for (const Record& record : stream.records) {
    if (HasPassed(stage, Stage::kLink) &&
        (record.kind == RecordKind::kSummary ||
         record.kind == RecordKind::kCore)) {
      has_program = true;
      continue;
    }
    ASSIGN_OR_RETURN(std::string part, RecordText(record, stage));
    absl::StrAppend(&text, "\n", part);
  }
  // The summary and the cuts between units follow from the functions.
  if (has_program) {
    ASSIGN_OR_RETURN(CoreModule program, DecodeProgram(stream.records, stage));
    absl::StrAppend(&text, "\n", Print(program));
  }
  return text;
}

absl::StatusOr<Stream> StreamOfText(const std::string& path,
                                    absl::string_view text) {
  absl::ConsumePrefix(&text, "\xef\xbb\xbf");
  std::vector<std::string> first =
      absl::StrSplit(text.substr(0, text.find('\n')), absl::ByAnyChar(" \t\r"),
                     absl::SkipEmpty());
  Stream stream{{Stage::kLink, {"link"}}};
  if (first.size() > 3 && first[0] == "#" && first[2] == "after") {
    stream.header = {Stage::kLoad, {first.begin() + 3, first.end()}};
    for (const std::string& name : stream.header.guarantees)
      stream.header.stage = StageNamed(name).value_or(stream.header.stage);
  }
  if (absl::string_view language = InfoOf(stream.header.stage).language;
      language != "Core")
    return Failure(path, ":1: only Core's text can be read back, and this is ",
                   language);
  absl::StatusOr<std::vector<CoreModule>> modules = ParseCore(text);
  if (!modules.ok()) return Failure(path, ":", modules.status().message());
  if (HasPassed(stream.header.stage, Stage::kLink) && modules->size() > 1)
    return Failure(path, ": after `link` there is one module");
  for (const CoreModule& module : *modules) {
    absl::Status status =
        DecodeCore(stream.records.emplace_back(Encode(module)),
                   stream.header.stage)
            .status();
    if (!status.ok()) return Failure(path, ": ", status.message());
  }
  if (HasPassed(stream.header.stage, Stage::kLink))
    stream.records = EncodeProgram(modules->front());
  return stream;
}

}  // namespace dawn
