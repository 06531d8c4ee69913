#include "passes/check/infer/comptime.h"

#include <cstddef>

#include "absl/strings/str_cat.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/infer/body.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/frame.h"
#include "passes/lib/os/process_main.h"

namespace dawn::check {

TypedNode* CheckComptime(Context& context, const OperandSyntax& node,
                         Type hint) {
  Symbol name = Suffixed(context.build.function().name,
                         absl::StrCat("$comptime", context.comptime_count++));
  Span keyword{node.span.begin, node.operand.span.begin - 1};
  TypedFunction& function = context.module.output.functions.emplace_back(
      TypedFunction{.name = name,
                    .role = Role::kComptime,
                    .location = context.module.reporter.Locate(keyword),
                    .purpose = Purpose::kComptime,
                    .owner = context.build.function().name,
                    .source_name = context.build.function().source_name});
  NotePosition(function.location);
  Context inner(context.module, function, &context);
  inner.frames.push_back(
      {Frame::Kind::kComptime, nullptr, Row(), "a `comptime` block"});
  size_t errors_before = ErrorCount(inner);
  if (hint != nullptr) hint = context.solver.Resolve(hint);
  TypedNode* value = Check(
      inner, node.operand,
      hint != nullptr && !hint->has_unknown && !hint->has_parameter ? hint
                                                                    : nullptr);
  function.lambda = inner.build.Lambda({}, value, value->type);
  function.lambda->span = keyword;
  FinishBody(inner, errors_before);
  // A constant's own type is checked where it is declared.
  if (context.build.function().role != Role::kComptime)
    RequireSerializable(context.module, value->type, {}, keyword);
  return context.build.Call(name, value->type, {});
}

}  // namespace dawn::check
