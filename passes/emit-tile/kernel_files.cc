#include "passes/emit-tile/kernel_files.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "ir-schema/base/status.h"
#include "passes/lib/eval/evaluator.h"

namespace dawn {
namespace {

// To read them is then no io.
void MakeArgumentsConstant(const std::vector<std::string>& arguments,
                           CoreModule& program) {
  Primitive reader = FindPrimitive("process_arguments")->primitive;
  std::string joined;
  for (const std::string& argument : arguments) joined += argument + '\0';
  for (Function& function : program.functions()) {
    for (Block& block : function.blocks) {
      for (Instruction& instruction : block.instructions) {
        if (instruction.Is(reader))
          instruction = {.op = Op::kConstant,
                         .result = instruction.result,
                         .constant = TextConstant(Symbol(joined))};
      }
    }
  }
}

}  // namespace

absl::StatusOr<KernelFiles> RecordKernel(
    CoreModule& program, const std::vector<std::string>& arguments,
    std::optional<int64_t> fuel) {
  const Function& main = *program.FindMain();
  if (!main.origin.Has(Derivation::kKernelRecorder))
    return absl::FailedPreconditionError(
        "it needs a program from `link --kernel MODULE.FN`");
  MakeArgumentsConstant(arguments, program);
  absl::StatusOr<Value> result =
      Evaluator([&](Symbol name) { return program.Find(name); }, fuel)
          .Run(main);
  if (!result.ok())
    return Failure("the kernel cannot be recorded: ",
                   result.status().message());
  KernelFiles files;
  absl::string_view rest = result->is_text() ? result->string() : "";
  while (!rest.empty()) {
    std::vector<absl::string_view> parts =
        absl::StrSplit(rest, absl::MaxSplits('\n', 2));
    size_t size = 0;
    if (parts.size() < 3 || !absl::SimpleAtoi(parts[1], &size) ||
        size > parts[2].size())
      break;
    files[std::string(parts[0])] = std::string(parts[2].substr(0, size));
    rest = parts[2].substr(size);
  }
  if (files.contains("refusal")) return Failure(files["refusal"]);
  if (!rest.empty())
    return Failure(
        "the package `tileir` is not the one that ships with this toolchain");
  return files;
}

}  // namespace dawn
