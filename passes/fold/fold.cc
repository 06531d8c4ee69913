#include "passes/fold/fold.h"

#include <algorithm>

#include "ir-schema/std_table.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/process_main.h"

namespace dawn {

ConstantRunner::ConstantRunner(Evaluator::FindFunction find, int64_t fuel)
    : evaluator_(
          [find = std::move(find)](
              Symbol name) -> absl::StatusOr<const Function*> {
            ASSIGN_OR_RETURN(const Function* function, find(name));
            std::optional<Std> intrinsic = function->attributes.intrinsic;
            if (intrinsic == Std::kCatchPanic || intrinsic == Std::kDiscard)
              return Failure(Quoted(function->origin.name.str()),
                             " cannot run at compile time");
            return function;
          },
          fuel) {}

std::optional<Value> ConstantRunner::Run(const Function& constant,
                                         std::vector<Diagnostic>& diagnostics) {
  NotePosition(constant.location);
  absl::StatusOr<Value> value = evaluator_.Run(constant);
  if (value.ok()) return *value;
  if (absl::IsInternal(value.status()))
    FailInternally(value.status().message());
  const char* hint = absl::IsResourceExhausted(value.status())
                         ? "raise the limit with `--comptime-fuel`, or "
                           "compute it at run time"
                         : "";
  // The fault may lie in a constant that this one uses.
  diagnostics.push_back(MakeDiagnostic(
      Code::kEvaluationFailed, evaluator_.culprit().location,
      absl::StrCat("this cannot be evaluated: ", value.status().message()),
      hint));
  return std::nullopt;
}

Folder::Folder(int64_t fuel)
    : runner_([this](Symbol name) { return library_.Find(name); }, fuel) {}

absl::StatusOr<Record> Folder::Fold(const Record& record, Stage stage,
                                    std::vector<Diagnostic>& diagnostics) {
  ASSIGN_OR_RETURN(std::vector<CoreDecoder::Entry> entries,
                   library_.Add(record));
  if (std::none_of(entries.begin(), entries.end(),
                   [](const CoreDecoder::Entry& entry) {
                     return entry.role == Role::kComptime;
                   }))
    return record;
  ASSIGN_OR_RETURN(CoreModule module, DecodeCore(record, stage));
  for (Function& function : module.functions()) {
    if (function.role != Role::kComptime) continue;
    ASSIGN_OR_RETURN(const Function* original, library_.Find(function.name));
    std::optional<Value> value = runner_.Run(*original, diagnostics);
    if (!value) continue;
    function.blocks.clear();
    function.variables.clear();
    function.names.clear();
    CoreBuilder build(function);
    build.Return(build.Load(ToConstant(*value)));
  }
  return Encode(module);
}

}  // namespace dawn
