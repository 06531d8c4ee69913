#include "passes/link/state_type.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/type_terms.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

// Only polymorphic recursion, which makes many types, nests one this deeply.
constexpr int kDeepestType = 1 << 12;

struct Call {
  const Function* caller;
  const Instantiation* instantiation;
};

bool IsClosed(Constant term, absl::flat_hash_set<Constant>& closed) {
  if (ParameterIn(term)) return false;
  if (closed.contains(term)) return true;
  for (Constant part : term->elements) {
    if (!IsClosed(part, closed)) return false;
  }
  closed.insert(term);
  return true;
}

}  // namespace

// Follows the state type out through generic callers, until it has no
// parameter.
std::optional<Diagnostic> CheckStateType(const CoreModule& program) {
  if (program.Find(NameOf(Std::kServe)) == nullptr) return std::nullopt;
  absl::flat_hash_map<Symbol, std::vector<Call>> calls_of;
  for (const Function& function : program.functions()) {
    for (const Instantiation& call : function.instantiations)
      calls_of[call.callee].push_back({&function, &call});
  }
  std::vector<std::pair<Symbol, Constant>> open = {
      {NameOf(Std::kServe), ParameterTerm(0)}};
  absl::flat_hash_set<std::pair<Symbol, Constant>> seen;
  absl::flat_hash_set<Constant> closed;
  Constant first = nullptr;
  for (size_t i = 0; i < open.size(); ++i) {
    auto [callee, type] = open[i];
    for (const Call& call : calls_of[callee]) {
      Constant state = TermSubstitution(call.instantiation->types).Apply(type);
      bool is_closed = IsClosed(state, closed);
      if (is_closed && first == nullptr) first = state;
      if (!is_closed && state->depth < kDeepestType &&
          calls_of.contains(call.caller->name)) {
        if (seen.emplace(call.caller->name, state).second)
          open.emplace_back(call.caller->name, state);
      } else if (state != first) {
        return MakeDiagnostic(
            Code::kTwoStateTypes, call.caller->location,
            is_closed
                ? "this reaches `reactor.serve` with a second type of state"
                : "this may reach `reactor.serve` with more than one type of "
                  "state",
            "a program keeps one state: give it one type, with a constructor "
            "for each kind");
      }
    }
  }
  return std::nullopt;
}

}  // namespace dawn
