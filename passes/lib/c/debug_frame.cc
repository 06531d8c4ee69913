#include "passes/lib/c/debug_frame.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "passes/lib/c/c_syntax.h"

namespace dawn {
namespace {

// Clang takes 256 levels of brackets.
constexpr int kDeepestScope = 240;

// The position of each parameter, also as `loops` passes it on to the old
// entry.
absl::flat_hash_map<Var, size_t> PositionsOfParameters(
    const Function& function) {
  absl::flat_hash_map<Var, size_t> positions;
  for (Var parameter : function.parameters())
    positions.emplace(parameter, positions.size());
  const Instruction& jump = function.blocks[kEntryBlock].terminator();
  for (size_t i = 0; jump.Is(Op::kJump) && i < jump.arguments.size(); ++i) {
    auto given = positions.find(jump.arguments[i]);
    if (given == positions.end()) continue;
    size_t position = given->second;
    positions[function.blocks[jump.targets[0]].parameters[i]] = position;
  }
  return positions;
}

// The blocks of a function. Each has its stretches and its inner blocks, in the
// order in which they first come.
class BlockTree {
 public:
  explicit BlockTree(const Scopes& scopes) : scopes_(scopes) {}

  void Add(const DebugFrame::Stretch& stretch) {
    ScopeId block = BlockOf(stretch.scope);
    Open(block);
    items_[block].push_back({&stretch, kEmptyScope});
  }

  void Print(ScopeId block, DebugTypes& types, std::string& out) const {
    bool is_declared = block == kEmptyScope;
    for (auto [stretch, inner] : items_.at(block)) {
      if (stretch != nullptr)
        absl::StrAppend(&out, kNoLine, stretch->label, ":;\n");
      // Clang forgets a declaration that every jump passes over.
      if (!std::exchange(is_declared, true)) {
        const Mark& mark = scopes_[block].mark;
        absl::StrAppend(&out, kNoLine, "  ", types.Spell(mark.type), " ",
                        types.NameOf(mark.name), ";\n");
      }
      if (stretch != nullptr) {
        out += stretch->code;
        continue;
      }
      absl::StrAppend(&out, kNoLine, "{\n");
      Print(inner, types, out);
      absl::StrAppend(&out, kNoLine, "}\n");
    }
  }

 private:
  // A parameter has no block of its own.
  ScopeId BlockOf(ScopeId scope) const {
    while (scopes_[scope].mark.kind == MarkKind::kParameter)
      scope = scopes_[scope].mark.outer;
    return scope;
  }

  void Open(ScopeId block) {
    if (!items_.try_emplace(block).second || block == kEmptyScope) return;
    ScopeId outer = BlockOf(scopes_[block].mark.outer);
    Open(outer);
    items_[outer].push_back({nullptr, block});
  }

  const Scopes& scopes_;
  std::map<ScopeId, std::vector<std::pair<const DebugFrame::Stretch*, ScopeId>>>
      items_;
};

}  // namespace

DebugFrame::DebugFrame(const Function& function)
    : scopes_(function), result_layout_(function.result) {
  absl::flat_hash_map<Var, size_t> positions = PositionsOfParameters(function);
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      const Mark* mark = scopes_.MarkOf(instruction);
      if (mark == nullptr) continue;
      has_lines_ |= mark->kind == MarkKind::kLine || mark->binds();
      if (mark->kind == MarkKind::kResult) result_type_ = mark->type;
      if (mark->kind != MarkKind::kParameter) continue;
      std::optional<size_t>& position = parameters_[mark->variable];
      if (auto found = positions.find(instruction.arguments[1]);
          found != positions.end() && !position)
        position = found->second;
    }
  }
  if (function.origin.Has(Derivation::kTwin)) result_type_ = nullptr;
}

std::optional<DebugFrame> DebugFrame::Of(const Function& function) {
  // A merged function binds one variable at several types.
  if (!HasMarks(function) || function.origin.Has(Derivation::kMerged))
    return std::nullopt;
  DebugFrame frame(function);
  for (const auto& [id, variable] : frame.scopes_.variables()) {
    if (variable.depth > kDeepestScope) return std::nullopt;
  }
  if (!frame.has_lines_) return std::nullopt;
  return frame;
}

std::string DebugFrame::FirstMembers() const {
  int most_held = 1;
  std::string addresses;
  for (const auto& [id, variable] : scopes_.variables()) {
    most_held = std::max(most_held, variable.references);
    if (id != kEmptyScope) absl::StrAppend(&addresses, " void* at", id, ";");
  }
  return absl::StrCat("dawn_debug_frame start; dawn_ref held[", most_held, "];",
                      addresses);
}

std::string DebugFrame::ResultType(DebugTypes& types) const {
  return result_type_ == nullptr ? CType(result_layout_)
                                 : types.Spell(result_type_);
}

std::string DebugFrame::Parameters(DebugTypes& types) const {
  std::vector<std::string> parameters;
  for (const auto& [id, position] : parameters_) {
    std::string type = types.Spell(scopes_[id].mark.type);
    parameters.push_back(type + " " + types.NameOf(scopes_[id].mark.name));
  }
  return parameters.empty() ? "void" : absl::StrJoin(parameters, ", ");
}

std::string DebugFrame::Arguments(const std::vector<std::string>& passed,
                                  DebugTypes& types) const {
  std::vector<std::string> arguments;
  for (const auto& [id, position] : parameters_)
    arguments.push_back(absl::StrCat("(", types.Spell(scopes_[id].mark.type),
                                     ")", position ? passed[*position] : "0"));
  return absl::StrJoin(arguments, ", ");
}

void DebugFrame::SpellAll(DebugTypes& types) const {
  ResultType(types);
  for (const auto& [id, variable] : scopes_.variables()) {
    if (id == kEmptyScope) continue;
    types.Spell(variable.mark.type);
    types.NameOf(variable.mark.name);
  }
}

std::string DebugFrame::Statement(const Mark& mark, const std::string& value,
                                  const std::string& result,
                                  DebugTypes& types) const {
  const Scopes::Variable& variable = scopes_[mark.variable];
  if (mark.kind == MarkKind::kLine)
    return absl::StrCat("DAWN_HOLD_ONLY(", variable.references, ");");
  if (mark.variable == kEmptyScope) return "";
  std::string name = types.NameOf(variable.mark.name);
  bool is_held = variable.layout == Layout::kRef;
  // A later variable may hide its name, so it is reached by its address.
  std::string address = absl::StrCat("DAWN_HERE->at", mark.variable);
  std::string place =
      absl::StrCat("*(", types.Spell(variable.mark.type), "*)", address);
  if (mark.kind == MarkKind::kRead)
    return absl::StrCat(result, " = (", CType(variable.layout), ")", place, ";",
                        is_held ? " dawn_dup(" + result + ");" : "");
  return absl::StrCat(
      mark.binds() ? absl::StrCat(address, " = &", name, "; ") : "", place,
      " = (", types.Spell(variable.mark.type), ")", value, ";",
      is_held ? absl::StrCat(" dawn_hold(", variable.references - 1, ", ",
                             value, ");")
              : "");
}

std::string DebugFrame::Nest(const std::vector<Stretch>& stretches,
                             DebugTypes& types) const {
  BlockTree tree(scopes_);
  for (const Stretch& stretch : stretches) tree.Add(stretch);
  std::string text;
  tree.Print(kEmptyScope, types, text);
  return text;
}

}  // namespace dawn
