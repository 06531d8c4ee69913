#include "passes/check/infer/dbg.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "passes/check/infer/position.h"
#include "re2/re2.h"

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

// Not std, nor a package from an archive or the toolchain, whose files `load`
// shows under `name@version`.
bool IsUsersOwn(const Source& source) {
  return !source.position_path.empty() &&
         (source.is_local ||
          !RE2::PartialMatch(source.path,
                             R"(^[\w-]+@(toolchain|\d+\.\d+\.\d+)/)"));
}

}  // namespace

TypedNode* CheckDebug(Context& context, const TypedNode* call, Span span,
                      const Argument& argument) {
  if (!IsUsersOwn(context.module.source))
    Error(context, Code::kMisplaced, span,
          "`dbg` belongs to the program that is being debugged, and this is a "
          "published package")
        .hint = "remove it, or depend on a copy of the package by its path";
  std::string source(context.module.reporter.TextOf(
      argument.syntax != nullptr ? argument.syntax->span : argument.span));
  return PlaceAt(
      context, span,
      context.build.Node(TypedKind::kDebug, call->type, call->children, 0,
                         Symbol(OnOneLine(source))));
}

}  // namespace dawn::check
