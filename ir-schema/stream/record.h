// One message of a stream. stream.proto lists them.
#pragma once

#include <string>

namespace dawn {

// The field numbers of `Record`.
enum class RecordKind {
  kHeader = 1,
  kEnd,
  kDiagnostic,
  kSource,
  kSyntax,
  kInterface,
  kTyped,
  kCore,
  kFile,
  kSummary
};

// A record that is still encoded, so that forwarding it costs nothing.
struct Record {
  RecordKind kind;
  std::string payload;
};

}  // namespace dawn
