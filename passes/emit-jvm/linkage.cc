#include "passes/emit-jvm/linkage.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "passes/emit-jvm/java_steps.h"
#include "passes/emit-jvm/probes.h"
#include "passes/emit-jvm/shared_cells.h"
#include "passes/lib/base/text.h"
#include "passes/lib/core/call_graph.h"

namespace dawn {
namespace {

// Instructions in a class. This keeps its constant pool and its initialiser
// within their limits, and a class that never runs is never loaded.
constexpr int kClassSize = 3000;
constexpr size_t kLongestName = 80;

std::string Identifier(absl::string_view text, bool names_file = false) {
  std::string name;
  for (size_t at = 0; at < std::min(text.size(), kLongestName);) {
    int32_t c = NextCodePoint(text, at);
    bool is_plain =
        c >= 0 && c <= 0xffff && (IsLetter(c) || IsDigit(c) || c == '$');
    AppendCodePoint(is_plain && (c < 0x80 || !names_file) ? c : '_', name);
  }
  return name;
}

}  // namespace

std::string JvmType(Layout layout) {
  if (layout == Layout::kRef) return kJavaObject;
  if (layout == Layout::kInt) return "J";
  return layout == Layout::kFloat ? "D" : "I";
}

std::string FieldType(Layout layout) {
  return layout == Layout::kByte ? "C" : JvmType(layout);
}

std::optional<int> Linkage::CarrierOf(Layout row) const {
  Layouts parts = PartsOf(row);
  auto references = std::ranges::count(parts, Layout::kRef);
  if (has_threads_ || references > 1) return std::nullopt;
  return references == 0
             ? 0
             : std::ranges::find(parts, Layout::kRef) - parts.begin();
}

std::string Linkage::TypeOf(Layout layout) const {
  if (!IsRow(layout)) return JvmType(layout);
  std::optional<int> carrier = CarrierOf(layout);
  return carrier ? JvmType(PartsOf(layout)[*carrier]) : kJavaObject;
}

JavaSignature Linkage::SignatureOf(const Function& function) const {
  JavaSignature signature{.result = TypeOf(function.result)};
  for (Var parameter : function.parameters())
    signature.parameters.push_back(JvmType(function.variables[parameter]));
  return signature;
}

Linkage::Linkage(const CoreModule& program, int part)
    : program_(program),
      part_(part),
      demands_(program),
      has_threads_(IsCalledBack(program) || OffersJobs(program)),
      shares_cells_(IsCalledBack(program) && WritesCells(program)),
      is_probed_(FindProbed(program)) {
  PlaceFunctions();
  CallGraph graph(program);
  for (size_t i = 0; i < graph.is_value.size(); ++i) {
    if (!graph.is_value[i]) continue;
    const Function& function = program.functions()[i];
    std::vector<const Function*>& peers =
        Dispatch(SignatureOf(function)).functions;
    int label = part << kLabelIndexBits | static_cast<int>(peers.size());
    // Each part has its own copy of the code by which a continuation is known.
    if (part != 0 && function.origin.in_std &&
        Qualify(function.origin.module, function.origin.name.str()) ==
            NameOf(Std::kAsFunction))
      label |= kContinuationLabel;
    labels_[function.name] = label;
    peers.push_back(&function);
  }
}

std::string Linkage::OwnClass(absl::string_view name) const {
  return absl::StrCat("dawn/code/", name,
                      part_ == 0 ? "" : absl::StrCat("_", part_));
}

void Linkage::PlaceFunctions() {
  std::map<std::string, std::vector<const Function*>> by_file;
  for (const Function& function : program_.functions())
    by_file[function.location.path].push_back(&function);
  for (const auto& [path, functions] : by_file) {
    int size = kClassSize;
    absl::flat_hash_set<std::string> taken;
    for (const Function* function : functions) {
      size += function->InstructionCount();
      if (size > kClassSize) {
        // The number keeps classes apart where a file system ignores case.
        code_classes_.push_back({OwnClass(
            absl::StrCat(Identifier(path.substr(0, path.rfind('.')), true), "$",
                         code_classes_.size()))});
        size = function->InstructionCount();
        taken.clear();
      }
      // A backtrace shows the name up to the `$`, and not the caller of a
      // piece.
      const Origin& origin = function->origin;
      std::string name = origin.Has(Derivation::kAdapter)
                             ? "$entry"
                             : Identifier(ShownName(*function).str());
      if (origin.Has(Derivation::kPiece)) name += "$piece";
      while (!taken.insert(name).second)
        absl::StrAppend(&name, "$", taken.size());
      code_classes_.back().functions.push_back(function);
      methods_[function->name] = {code_classes_.back().name, name};
    }
  }
}

Dispatcher& Linkage::Dispatch(const JavaSignature& function) {
  auto [entry, is_new] = dispatchers_.try_emplace(function.Descriptor());
  Dispatcher& dispatcher = entry->second;
  if (is_new) {
    dispatcher = {OwnClass(absl::StrCat("Calls", dispatchers_.size())),
                  function};
    dispatcher.call.parameters.insert(dispatcher.call.parameters.begin(), "I");
  }
  return dispatcher;
}

std::string Linkage::ClassWith(const Layouts& fields, bool is_holder) {
  if (fields.empty()) return kObjClass;
  std::string name = is_holder ? "dawn/code/Holder_" : "dawn/code/Obj_";
  for (Layout field : fields) name += Print(field)[0];
  object_classes_.emplace(
      name, ObjectClass{is_holder ? kHolderClass : kObjClass, fields});
  return name;
}

std::string Linkage::ClassOf(Shape shape) {
  return ClassWith(StoredFields(shape), demands_.IsHolder(shape));
}

std::string Linkage::ClassOfResult(Layout row) {
  return ClassWith(PartsOf(row), false);
}

std::string Linkage::SlotAt(Layout layout, int part) {
  return slots_.emplace(absl::StrCat(Print(layout), part), layout).first->first;
}

int Linkage::NumberOfRow(Layout row) {
  auto [entry, is_new] = row_numbers_.try_emplace(row, rows_.size());
  if (is_new) rows_.push_back(row);
  return entry->second;
}

JavaSignature Linkage::ConstructorOf(const Layouts& stored_fields) {
  JavaSignature signature{{"I"}, "V"};
  for (Layout field : stored_fields)
    signature.parameters.push_back(JvmType(field));
  return signature;
}

std::string Linkage::AdapterFor(const JavaStep& step) {
  return adapters_
      .emplace(step.Text(),
               absl::StrCat("dawn/code/Callback", adapters_.size()))
      .first->second;
}

}  // namespace dawn
