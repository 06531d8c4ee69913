#include "passes/link/state_type.h"

#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

// Only polymorphic recursion, which makes many types, grows a text this long.
constexpr size_t kLongestType = 1 << 16;

struct Call {
  const Function* caller;
  std::vector<std::string> type_arguments;

  // A type of the callee's, in the caller's terms.
  std::string Apply(const std::string& type) const {
    std::vector<std::pair<std::string, std::string>> replacements;
    replacements.reserve(type_arguments.size());
    for (const std::string& argument : type_arguments)
      replacements.emplace_back(absl::StrCat("<", replacements.size(), ">"),
                                argument);
    return absl::StrReplaceAll(type, replacements);
  }
};

}  // namespace

// Follows the state type out through generic callers, until it has no
// parameter.
std::optional<Diagnostic> CheckStateType(const CoreModule& program) {
  if (program.Find(std_names::kServe) == nullptr) return std::nullopt;
  absl::flat_hash_map<Symbol, std::vector<Call>> calls_of;
  for (const Function& function : program.functions()) {
    for (const std::string& text : function.instantiations) {
      std::vector<std::string> parts = absl::StrSplit(text, '\t');
      calls_of[Symbol(parts[0])].push_back(
          {&function, {parts.begin() + 1, parts.end()}});
    }
  }
  std::vector<std::pair<Symbol, std::string>> open = {
      {std_names::kServe, "<0>"}};
  std::set<std::pair<Symbol, std::string>> seen;
  std::string first;
  for (size_t i = 0; i < open.size(); ++i) {
    auto [callee, type] = open[i];
    for (const Call& call : calls_of[callee]) {
      std::string state = call.Apply(type);
      bool is_closed = !absl::StrContains(state, "<");
      if (is_closed && first.empty()) first = state;
      if (!is_closed && state.size() < kLongestType &&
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
