// Marks: what `match --debug` tells a debugger about variables and lines.
//
// A mark is a call `$mark<T>(constant, value)` of a function that does nothing,
// so a pass that knows nothing of marks keeps them in order like any call.
// docs/internals/lowering.md follows them through the passes.
#pragma once

#include <cstdint>
#include <optional>

#include "passes/lib/core/core_builder.h"

namespace dawn {

// Each module that has marks has its own function of this name.
inline constexpr char kMarkFunction[] = "$mark";

// A variable of the source, numbered from 1 in each function. It also stands
// for its scope, which holds it and all the variables around it.
using ScopeId = int64_t;
inline constexpr ScopeId kEmptyScope = 0;

enum class MarkKind {
  // A line starts, in the scope of `variable`.
  kLine,
  // `variable` comes into scope within `outer`, and has the value.
  kParameter,
  kLocal,
  // `variable` has the value from now on.
  kAssign,
  // The call gives the value of `variable`. No other mark's result is used.
  kRead,
  // The function's result is of `type`.
  kResult,
  // The elements of `type` are the type arguments of the next call.
  kTypeArguments,
  // Only loaded, by `$mark` itself. The elements of `type` are the declarations
  // that the module's marks name.
  kDeclarations,
};

struct Mark {
  bool binds() const {
    return kind == MarkKind::kParameter || kind == MarkKind::kLocal;
  }

  MarkKind kind = MarkKind::kLine;
  ScopeId variable = kEmptyScope;
  ScopeId outer = kEmptyScope;
  Symbol name;
  // A term of ir-schema/core/type_terms.h. passes/match/type_describer.h lists
  // the heads.
  Constant type = ArrayConstant({});
};

Constant MarkConstant(const Mark& mark);
// Nothing for any instruction but the load of such a constant.
std::optional<Mark> MarkLoadedBy(const Instruction& load);

// Calls `callee`, which is `$mark` or its clone for the value's layout. With
// `kNoVar` the mark has no value, and passes its constant twice.
Var AddMark(const Mark& mark, Var value, Symbol callee, Layouts layouts,
            CoreBuilder& build);

bool HasMarks(const Function& function);
bool HasMarks(const CoreModule& program);
// Takes them as `AddMark` wrote them, and with no `kRead` among them.
void RemoveMarks(Function& function);

}  // namespace dawn
