#include "passes/optimize/steps/share_reads.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/references.h"
#include "passes/lib/core/aliases.h"
#include "passes/optimize/steps/analyses.h"

namespace dawn {
namespace {

// These keep the step linear.
constexpr size_t kReadsKept = 8;
constexpr size_t kMaxFunctionsInMethod = 100;

bool IsListRead(std::optional<Std> callee) {
  return callee == Std::kListIndex || callee == Std::kListElement ||
         callee == Std::kListGet || callee == Std::kListLast ||
         callee == Std::kListLen || callee == Std::kListSize;
}

bool IsMapLoad(std::optional<Std> callee) {
  return callee == Std::kMapGet || callee == Std::kMapIndex;
}

// Whether a program can tell that it ran, or may get another result next time.
bool IsLoud(const Instruction& instruction) {
  if (!instruction.Is(Op::kPrimitive))
    return instruction.Is(Op::kTry) ||
           SubjectOf(instruction.op) == Subject::kForeign;
  const PrimitiveInfo& info = InfoOf(instruction.primitive);
  bool is_of_arrays = info.result == PrimitiveType::kArray ||
                      (!info.parameters.empty() &&
                       info.parameters[0].type == PrimitiveType::kArray) ||
                      instruction.Is(Primitive::kObjectIsCounted);
  return !info.is_removable() && !is_of_arrays;
}

}  // namespace

class ReadSharer::Walk {
 public:
  Walk(ReadSharer& sharer, Function& function)
      : sharer_(sharer),
        calls_(sharer.calls_),
        function_(function),
        flow_(function),
        original_(function),
        definitions_(FindDefinitions(original_)),
        aliases_(function),
        map_uses_(function.variables.size()) {}

  bool Run() {
    for (const Instruction* it : definitions_) {
      std::optional<Std> callee =
          it != nullptr ? calls_.CalleeOf(*it) : std::nullopt;
      if (IsMapLoad(callee) || callee == Std::kMapInsert ||
          callee == Std::kMapPlaceOf)
        ++map_uses_[it->arguments[0]];
    }
    for (BlockId id : flow_.order()) {
      block_ = id;
      cell_reads_.clear();
      for (Instruction& instruction :
           std::exchange(function_.blocks[id].instructions, {})) {
        for (Var& argument : instruction.arguments)
          argument = aliases_.Resolve(argument);
        Rewrite(std::move(instruction));
      }
    }
    return changed_;
  }

 private:
  struct Read {
    BlockId block;
    Instruction call;
  };

  void Add(Instruction instruction) {
    function_.blocks[block_].instructions.push_back(std::move(instruction));
  }

  void Replace(Var var, Var earlier) {
    aliases_.Set(var, earlier);
    changed_ = true;
  }

  void Rewrite(Instruction instruction) {
    std::optional<Std> callee = calls_.CalleeOf(instruction);
    if (instruction.Is(Primitive::kCellGet))
      return ReadCell(std::move(instruction));
    if (IsListRead(callee)) return AddRead(std::move(instruction));
    if (callee == Std::kMapPlaceOf)
      return AddPartOfLoad(std::move(instruction), 2);
    if (IsLoadAtPlace(callee)) return AddPartOfLoad(std::move(instruction), 3);
    if (IsMapLoad(callee) && map_uses_[instruction.arguments[0]] > 1) {
      if (std::optional<Instruction> search = calls_.SearchOf(instruction))
        return CutLoad(std::move(instruction), *std::move(search));
    }
    if (callee == Std::kMapInsert) StoreAtEarlierPlace(instruction);
    if (!IsRemovable(instruction) && callee != Std::kListPush)
      cell_reads_.clear();
    Add(std::move(instruction));
  }

  // A handler's `var` is read anew at each mention, which would hide that a
  // load and a store have one container.
  void ReadCell(Instruction read) {
    auto [earlier, is_first] =
        cell_reads_.try_emplace(read.arguments[0], read.result);
    if (is_first || function_.variables[earlier->second] !=
                        function_.variables[read.result])
      return Add(std::move(read));
    Replace(read.result, earlier->second);
  }

  // The result of a call like this one that has run whenever this one does.
  Var FindEarlier(const Instruction& call) const {
    auto reads = reads_.find({call.function, call.arguments[0]});
    if (reads == reads_.end()) return kNoVar;
    for (const Read& read : reads->second) {
      if (flow_.Dominates(read.block, block_) &&
          std::ranges::equal(
              read.call.arguments, call.arguments,
              [&](Var a, Var b) { return AreEqual(a, b, definitions_); }))
        return read.call.result;
    }
    return kNoVar;
  }

  void AddRead(Instruction call) {
    if (Var earlier = FindEarlier(call); earlier != kNoVar)
      return Replace(call.result, earlier);
    std::deque<Read>& reads = reads_[{call.function, call.arguments[0]}];
    if (reads.size() == kReadsKept) reads.pop_front();
    reads.push_back({block_, call});
    Add(std::move(call));
  }

  // Of a search, or of a read at the place that one has found.
  void AddPartOfLoad(Instruction part, int first_dictionary) {
    auto is_quiet = [&](Var dictionary) {
      const Instruction* source = definitions_[dictionary];
      return source != nullptr && source->Is(Op::kConstant) &&
             sharer_.IsQuiet(source->constant);
    };
    if (is_quiet(part.arguments[first_dictionary]) &&
        is_quiet(part.arguments[first_dictionary + 1]))
      return AddRead(std::move(part));
    cell_reads_.clear();
    Add(std::move(part));
  }

  void CutLoad(Instruction load, Instruction search) {
    Var place = FindEarlier(search);
    if (place == kNoVar) {
      place = search.result = function_.NewVar(Layout::kInt);
      definitions_.push_back(nullptr);
      Rewrite(std::move(search));
    }
    calls_.GivePlace(load, place);
    Rewrite(std::move(load));
    changed_ = true;
  }

  void StoreAtEarlierPlace(Instruction& store) {
    std::optional<Instruction> search = calls_.SearchOf(store);
    Var place = search ? FindEarlier(*search) : kNoVar;
    if (place == kNoVar) return;
    calls_.GivePlace(store, place);
    changed_ = true;
  }

  ReadSharer& sharer_;
  const StdCalls& calls_;
  Function& function_;
  ControlFlow flow_;
  // The blocks are rebuilt, so the definitions are those of a copy.
  const Function original_;
  std::vector<const Instruction*> definitions_;
  Aliases aliases_;
  // How many loads and stores each variable is the map of.
  std::vector<int> map_uses_;
  // By their callee and their container. A search is here only if it is quiet.
  absl::flat_hash_map<std::pair<Symbol, Var>, std::deque<Read>> reads_;
  // What each cell holds, as far as this block has read it.
  absl::flat_hash_map<Var, Var> cell_reads_;
  BlockId block_ = kEntryBlock;
  bool changed_ = false;
};

bool ReadSharer::Run(Function& function) { return Walk(*this, function).Run(); }

bool ReadSharer::IsQuiet(Constant dictionary) {
  if (!dictionary->has_code) return true;
  if (auto found = is_quiet_.find(dictionary); found != is_quiet_.end())
    return found->second;
  bool is_quiet =
      dictionary->kind == ConstantKind::kCode
          ? IsQuiet(*program_.Find(dictionary->text))
          : std::ranges::all_of(dictionary->elements,
                                [&](Constant part) { return IsQuiet(part); });
  return is_quiet_[dictionary] = is_quiet;
}

bool ReadSharer::IsQuiet(const Function& method) const {
  std::vector<const Function*> pending = {&method};
  absl::flat_hash_set<Symbol> seen;
  while (!pending.empty()) {
    const Function& function = *pending.back();
    pending.pop_back();
    // A search that has ended once calls nothing that does not return.
    if (function.attributes.is_cold) continue;
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        // std calls only the methods of the dictionary's parts. The program's
        // own code may call a function that a key holds.
        if (IsLoud(instruction) ||
            (instruction.Is(Op::kCallCode) && !method.origin.in_std))
          return false;
      }
    }
    ForEachReference(function, [&](Symbol name, bool) {
      if (seen.insert(name).second) pending.push_back(program_.Find(name));
    });
    if (seen.size() > kMaxFunctionsInMethod) return false;
  }
  return true;
}

}  // namespace dawn
