#include "passes/check/infer/dbg.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "passes/check/infer/position.h"

namespace dawn::check {
namespace {

// A line break and the space around it become one space, or none just inside a
// bracket (spec 8.3).
std::string OnOneLine(const std::string& source) {
  std::string line;
  for (absl::string_view part :
       absl::StrSplit(source, '\n', absl::SkipWhitespace())) {
    part = absl::StripAsciiWhitespace(part);
    if (!line.empty() && !absl::StrContains("([{", line.back()) &&
        !absl::StrContains(")]}", part[0]))
      line += ' ';
    absl::StrAppend(&line, part);
  }
  return line;
}

}  // namespace

TypedNode* CheckDebug(Context& context, const TypedNode* call, Span span,
                      const Argument& argument) {
  if (!context.module.source.is_local ||
      context.module.source.position_path.empty())
    Error(context, Code::kMisplaced, span,
          "`dbg` belongs to the program that is being debugged, and this is a "
          "dependency")
        .hint = "remove it, or run this package as a project of its own";
  std::string source(context.module.reporter.TextOf(
      argument.syntax != nullptr ? argument.syntax->span : argument.span));
  return PlaceAt(
      context, span,
      context.build.Node(TypedKind::kDebug, call->type, call->children, 0,
                         Symbol(OnOneLine(source))));
}

}  // namespace dawn::check
