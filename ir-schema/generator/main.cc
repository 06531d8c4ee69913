// usage: generator FOLDER DESCRIPTOR_SET...
//
// Writes enums.h, rules.h, rules.cc and without_rules.pb in FOLDER.
#include <fstream>
#include <iostream>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "ir-schema/base/status.h"
#include "ir-schema/generator/tables.h"

namespace dawn {
namespace {

absl::Status Write(const std::string& path, const std::string& content) {
  std::ofstream file(path, std::ios::binary);
  file << content << std::flush;
  return file ? absl::OkStatus() : Failure("cannot write ", path);
}

absl::Status Generate(std::span<char*> arguments) {
  if (arguments.size() < 2)
    return Failure("usage: generator FOLDER DESCRIPTOR_SET...");
  google::protobuf::FileDescriptorSet schema;
  for (const char* path : arguments.subspan(1)) {
    std::ifstream file(path, std::ios::binary);
    google::protobuf::FileDescriptorSet part;
    if (!part.ParseFromIstream(&file))
      return Failure("cannot read a descriptor set from ", path);
    schema.MergeFrom(part);
  }
  ASSIGN_OR_RETURN(SchemaTables tables, GenerateTables(schema));
  std::string folder = arguments[0];
  RETURN_IF_ERROR(Write(folder + "/enums.h", tables.enums_header));
  RETURN_IF_ERROR(Write(folder + "/rules.h", tables.rules_header));
  RETURN_IF_ERROR(Write(folder + "/rules.cc", tables.rules_source));
  return Write(folder + "/without_rules.pb",
               WithoutRules(schema).SerializeAsString());
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  absl::Status status = dawn::Generate({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << "generator: " << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
