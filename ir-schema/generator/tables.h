// Turns the enums of the .proto files, and their `Rule` options, into C++. So
// hand-written headers include no protobuf header, which are slow to compile,
// and the passes need no descriptors at run time.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.pb.h"

namespace dawn {

struct SchemaTables {
  // An `enum class` and `EntriesOf` for each top-level enum.
  std::string enums_header;
  // `RuleOf` for each enum in which a member has a rule.
  std::string rules_header;
  std::string rules_source;
};

// A failure names the member whose name, number or rule is wrong.
absl::StatusOr<SchemaTables> GenerateTables(
    const google::protobuf::FileDescriptorSet& schema);

// The schema as if it had no rules. options.proto needs protobuf's full
// runtime, which would build its descriptors at the start of every pass.
google::protobuf::FileDescriptorSet WithoutRules(
    const google::protobuf::FileDescriptorSet& schema);

}  // namespace dawn
