#include "drivers/stream_text.h"

#include "absl/strings/str_join.h"
#include "ir-schema/core_codec.h"
#include "ir-schema/status.h"
#include "ir-schema/syntax.h"
#include "ir-schema/typed.h"
#include "passes/lib/diagnostics.h"

namespace dawn {
namespace {

std::string Print(const Diagnostic& diagnostic) { return Render(diagnostic); }

std::string Print(const ArtifactFile& file) {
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
      return Failure("the IR is damaged: it has a second header");
  }
}

}  // namespace

absl::StatusOr<std::string> StreamText(const Stream& stream) {
  std::string text =
      absl::StrCat("# ", InfoOf(stream.header.stage).language, " after ",
                   absl::StrJoin(stream.header.guarantees, " "), "\n");
  for (const Record& record : stream.records) {
    ASSIGN_OR_RETURN(std::string part, RecordText(record, stream.header.stage));
    absl::StrAppend(&text, "\n", part);
  }
  return text;
}

}  // namespace dawn
