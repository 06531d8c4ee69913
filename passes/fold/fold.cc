#include "passes/fold/fold.h"

#include <algorithm>
#include <utility>

#include "google/protobuf/io/coded_stream.h"
#include "ir-schema/std_table.h"
#include "passes/lib/core/core_builder.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/marks/marks.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

// Writers put a module's name first, though protobuf does not make them.
Symbol LikelyModuleOf(const Record& core) {
  google::protobuf::io::CodedInputStream in(
      reinterpret_cast<const uint8_t*>(core.payload.data()),
      static_cast<int>(core.payload.size()));
  int size = 0;
  std::string name;
  return in.ReadTag() != 0 && in.ReadVarintSizeAsInt(&size) &&
                 in.ReadString(&name, size)
             ? Symbol(name)
             : Symbol();
}

}  // namespace

ConstantRunner::ConstantRunner(Evaluator::FindFunction find, int64_t fuel)
    : evaluator_(
          [this, find = std::move(find)](
              Symbol name) -> absl::StatusOr<const Function*> {
            ASSIGN_OR_RETURN(const Function* function, find(name));
            std::optional<Std> intrinsic = function->attributes.intrinsic;
            if (intrinsic == Std::kCatchPanic || intrinsic == Std::kDiscard)
              return Failure(Quoted(function->origin.name.str()),
                             " cannot run at compile time");
            return &Unmarked(*function);
          },
          fuel) {}

const Function& ConstantRunner::Unmarked(const Function& function) {
  if (!HasMarks(function)) return function;
  auto [entry, is_new] = unmarked_.try_emplace(function.name, function);
  if (is_new) RemoveMarks(entry->second);
  return entry->second;
}

std::optional<Value> ConstantRunner::Run(const Function& constant,
                                         std::vector<Diagnostic>& diagnostics) {
  NotePosition(constant.location);
  absl::StatusOr<Value> value = evaluator_.Run(Unmarked(constant));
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

absl::Status Folder::ReadDependenciesNow() {
  if (read_ == nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(std::vector<Record> records,
                   std::exchange(read_, nullptr)());
  for (Record& record : records) {
    if (record.kind == RecordKind::kCore)
      unopened_[LikelyModuleOf(record)].push_back(std::move(record));
  }
  return absl::OkStatus();
}

absl::StatusOr<const Function*> Folder::FindElsewhere(Symbol name) {
  RETURN_IF_ERROR(ReadDependenciesNow());
  auto open = [&](std::vector<Record>& records) -> absl::Status {
    for (const Record& record : std::exchange(records, {}))
      RETURN_IF_ERROR(library_.Add(record).status());
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(open(unopened_[ModuleOf(name)]));
  if (absl::StatusOr<Function*> found = library_.Find(name); found.ok())
    return *found;
  // A user's pass may name a function as it likes.
  for (auto& [module, records] : unopened_) RETURN_IF_ERROR(open(records));
  return library_.Find(name);
}

absl::StatusOr<FoldedModule> Folder::Fold(const Record& record, Stage stage) {
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record));
  if (std::ranges::count(decoder->List(), Role::kComptime,
                         &CoreDecoder::Entry::role) == 0) {
    unopened_[decoder->module()].push_back(record);
    return FoldedModule{record};
  }
  CoreModule module(decoder->module());
  RETURN_IF_ERROR(decoder->DecodeInto(module));
  RETURN_IF_ERROR(Verify(module, stage));

  // Code that is not there is the fault of the IR, and not of the program.
  FoldedModule folded{.name = module.name()};
  absl::Status lookups;
  ConstantRunner runner(
      [&](Symbol name) -> absl::StatusOr<const Function*> {
        if (const Function* own = module.Find(name)) return own;
        folded.ran.push_back(name);
        absl::StatusOr<const Function*> found = FindElsewhere(name);
        lookups.Update(found.status());
        return found;
      },
      fuel_);
  std::vector<std::pair<Function*, Constant>> values;
  for (Function& function : module.functions()) {
    if (function.role != Role::kComptime) continue;
    if (std::optional<Value> value = runner.Run(function, folded.diagnostics))
      values.emplace_back(&function, ToConstant(*value));
    RETURN_IF_ERROR(lookups);
  }

  for (auto [function, value] : values) {
    function->blocks.clear();
    function->variables.clear();
    function->names.clear();
    CoreBuilder build(*function);
    build.Return(build.Load(value));
  }
  folded.record = Encode(module);
  unopened_[module.name()].push_back(folded.record);
  return folded;
}

}  // namespace dawn
