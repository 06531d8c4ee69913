// A step of std's build: fails when a compiled package breaks a row of
// ir-schema/std_table.inc.
#include <cstdio>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "ir-schema/base/status.h"
#include "ir-schema/stream/stream.h"
#include "passes/lib/typed/std_contract.h"

namespace dawn {
namespace {

absl::Status Run(const char* package, const char* path) {
  ASSIGN_OR_RETURN(Stream stream, ReadStreamFile(path));
  Declarations declarations;
  // A broken row may be the cause of errors in the modules after its own.
  bool is_whole = true;
  for (const Record& record : stream.records) {
    if (record.kind == RecordKind::kDiagnostic) is_whole = false;
    RETURN_IF_ERROR(declarations.AddIfInterface(record));
  }
  std::vector<std::string> complaints =
      FindBrokenRows(declarations, package, is_whole);
  if (complaints.empty()) return absl::OkStatus();
  return Failure(absl::StrJoin(complaints, "\nerror: "),
                 "\nhint: restore the declaration, or change its row in "
                 "ir-schema/std_table.inc and the passes that use the row");
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  absl::Status status =
      argc == 3 ? dawn::Run(argv[1], argv[2])
                : dawn::Failure("usage: check_std_table PACKAGE FILE");
  if (status.ok()) return 0;
  std::fprintf(stderr, "error: %s\n", std::string(status.message()).c_str());
  return 1;
}
