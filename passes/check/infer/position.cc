#include "passes/check/infer/position.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "ir-schema/std_table.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {

TypedNode* Position(Context& context, Span span, bool with_column) {
  Location location = context.module.reporter.Locate(span);
  return PositionAt(context, location.line, with_column ? location.column : 0);
}

TypedNode* PositionAt(Context& context, int line, int column) {
  const std::string& path = context.module.source.position_path;
  TypedNode* position = context.build.String(
      path.empty() ? ""
                   : absl::StrCat(path, ":", line,
                                  column > 0 ? absl::StrCat(":", column) : ""));
  position->type = StdType(Std::kLoc);
  return position;
}

}  // namespace dawn::check
