#include <unistd.h>

#include <deque>

#include "absl/strings/numbers.h"
#include "ir-schema/stream/stream.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"
#include "passes/partition/partition.h"

namespace dawn {
namespace {

constexpr char kUsage[] = R"(usage: partition [options] <INPUT >OUTPUT

Reads what `link` would, and says how to cut the program into parts, for
`link --part`. ir-schema/parts.proto gives the format.

)";

absl::Status Add(const Stream& stream, bool is_dependency,
                 ProgramGraph& graph) {
  if (stream.header.stage != RequiredBefore(Stage::kLink))
    return Failure("it needs the output of `",
                   InfoOf(RequiredBefore(Stage::kLink)).name, "`");
  for (const Record& record : stream.records) {
    if (record.kind == RecordKind::kDiagnostic)
      return Failure("the program has errors");
    RETURN_IF_ERROR(graph.Add(record, is_dependency));
  }
  return absl::OkStatus();
}

absl::Status Run(const std::vector<std::string>& words) {
  std::vector<Flag> flags = {
      {"--dep", "FILE", "a package that `fold` wrote; may be repeated"},
      {"--tests", nullptr, "as for `link`"},
      {"--without-c", nullptr, "as for `link`"},
      {"--size", "COUNT", "the instructions of a part, roughly"},
      {"--help", nullptr, "print this text"}};
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (line.Has("--help"))
    return WriteDescriptor(
        STDOUT_FILENO,
        kUsage + DescribeFlags(flags) + "\nExits 0; 2 for misuse or bad IR.\n");
  if (!line.operands().empty() || isatty(STDIN_FILENO) != 0)
    return Failure("it reads IR on stdin: pipe it in, or see --help");
  int size = kUsualPartSize;
  if (std::optional<std::string> given = line.Get("--size");
      given && (!absl::SimpleAtoi(*given, &size) || size < 1))
    return Failure("`--size` takes a positive number");

  ProgramGraph graph(!line.Has("--without-c"));
  std::deque<Stream> streams;
  for (const std::string& path : line.GetAll("--dep")) {
    ASSIGN_OR_RETURN(streams.emplace_back(), ReadStreamFile(path));
    RETURN_IF_ERROR(Add(streams.back(), true, graph));
  }
  ASSIGN_OR_RETURN(streams.emplace_back(), ReadStream(stdin));
  RETURN_IF_ERROR(Add(streams.back(), false, graph));
  ASSIGN_OR_RETURN(std::vector<Part> parts,
                   Partition(graph, line.Has("--tests"), size));
  return WriteDescriptor(STDOUT_FILENO, EncodePartition(parts));
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunOnLargeStack("partition", [&] {
    absl::Status status = dawn::Run({argv + 1, argv + argc});
    if (status.ok()) return dawn::kExitOk;
    std::fprintf(stderr, "partition: %s\n",
                 std::string(status.message()).c_str());
    return dawn::kExitMisuse;
  });
}
