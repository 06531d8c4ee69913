// The C of a function that has marks, in which a debugger sees the source's
// variables and no others.
//
// Each of those is a C variable in a block of its own, and holds a count on its
// value. Core's variables are the members of a struct without a name, which
// runtime-c/dawn_debug.h reaches.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "passes/lib/c/debug_types.h"
#include "passes/lib/marks/scopes.h"

namespace dawn {

// Code that follows it belongs to no line, so a debugger never stops there.
inline constexpr char kNoLine[] = "#line 0\n";

class DebugFrame {
 public:
  // Code that lies in one scope, and ends in a jump or a return.
  struct Stretch {
    ScopeId scope;
    std::string label;
    std::string code;
  };

  // Nothing if it has no lines marked, or C cannot show its scopes.
  static std::optional<DebugFrame> Of(const Function& function);

  const Scopes& scopes() const { return scopes_; }
  // What the struct has before Core's variables.
  std::string FirstMembers() const;

  // The C function takes only the parameters that the source has.
  std::string ResultType(DebugTypes& types) const;
  std::string Parameters(DebugTypes& types) const;
  // Core's arguments all go through `dawn_passed`. This picks those among them
  // that the call takes as well.
  std::string Arguments(const std::vector<std::string>& passed,
                        DebugTypes& types) const;

  // Spells each type and name that the function has.
  void SpellAll(DebugTypes& types) const;

  // The statement for a mark, which may be empty.
  std::string Statement(const Mark& mark, const std::string& value,
                        const std::string& result, DebugTypes& types) const;
  // Puts each stretch in the block of its scope.
  std::string Nest(const std::vector<Stretch>& stretches,
                   DebugTypes& types) const;

 private:
  explicit DebugFrame(const Function& function);

  Scopes scopes_;
  bool has_lines_ = false;
  Layout result_layout_;
  // Null in a twin, whose result is boxed.
  Constant result_type_ = nullptr;
  // For each of the source's parameters, its position among Core's. A twin has
  // none, as it binds them from its saved frame.
  std::map<ScopeId, std::optional<size_t>> parameters_;
};

}  // namespace dawn
