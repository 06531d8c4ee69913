#include "passes/lib/diagnostics/diagnostics.h"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "passes/lib/base/text.h"

namespace dawn {
namespace {

// Code points of a long line that are shown on each side of the mark's start.
constexpr int kExcerptRadius = 100;
constexpr size_t kLongestKeptLine = 4096;

// The excerpt and the marks under it.
std::pair<std::string, std::string> Excerpt(const Location& location) {
  std::string shown;
  std::string marks;
  size_t at = 0;
  for (int column = 1; at < location.line_text.size(); ++column) {
    int32_t code_point = NextCodePoint(location.line_text, at);
    if (std::abs(column - location.column) > kExcerptRadius) continue;
    int width = 4;
    if (code_point == '\t') {
      shown.append(width, ' ');
    } else {
      if (code_point < ' ' || code_point == 0x7f) code_point = 0xfffd;
      AppendCodePoint(code_point, shown);
      width = DisplayWidth(code_point);
    }
    if (column < location.column + location.length)
      marks.append(width, column < location.column ? ' ' : '^');
  }
  if (marks.empty() || marks.back() != '^') marks += '^';
  return {shown, marks};
}

}  // namespace

Diagnostic MakeDiagnostic(Code code, Location location, std::string message,
                          std::string hint) {
  return {absl::StrFormat("E%04d", static_cast<int>(code)), std::move(message),
          std::move(hint), std::move(location)};
}

int Reporter::FindLine(int offset) const {
  if (line_starts_.empty()) {
    line_starts_.push_back(0);
    for (size_t at = text_.find('\n'); at != std::string::npos;
         at = text_.find('\n', at + 1))
      line_starts_.push_back(static_cast<int>(at) + 1);
  }
  // The line is most often just below the last one, or else a few above it.
  constexpr int kNearby = 16;
  auto first = line_starts_.begin();
  auto next = first + last_number_;
  for (int i = 0; i < kNearby && next != first && next[-1] > offset; ++i)
    --next;
  for (int i = 0; i < kNearby && next != line_starts_.end() && *next <= offset;
       ++i)
    ++next;
  if ((next != first && next[-1] > offset) ||
      (next != line_starts_.end() && *next <= offset))
    next = std::upper_bound(first, line_starts_.end(), offset);
  last_line_ = {next == line_starts_.begin() ? INT_MIN : next[-1],
                next == line_starts_.end() ? INT_MAX : *next};
  return last_number_ = static_cast<int>(next - line_starts_.begin());
}

absl::string_view Reporter::LineText(int line) const {
  return TextOf({line_starts_[line - 1], line < line_starts_.size()
                                             ? line_starts_[line] - 1
                                             : static_cast<int>(text_.size())});
}

Location Reporter::Locate(Span span) const {
  int line = LineOf(span.begin);
  absl::string_view text = LineText(line);
  size_t before = span.begin - line_starts_[line - 1];
  return {path_, line, CountCodePoints(text.substr(0, before)) + 1,
          CountCodePoints(text.substr(before, span.end - span.begin)),
          std::string(text.size() <= kLongestKeptLine ? text : "")};
}

std::string Reporter::DocAbove(int offset) const {
  std::string doc;
  for (int line = LineOf(offset) - 1; line > 0; --line) {
    absl::string_view text = absl::StripLeadingAsciiWhitespace(LineText(line));
    if (!absl::ConsumePrefix(&text, "##")) break;
    doc = absl::StrCat(absl::StripPrefix(text, " "), doc.empty() ? "" : "\n",
                       doc);
  }
  return doc;
}

void SortDiagnostics(std::vector<Diagnostic>& diagnostics) {
  absl::flat_hash_map<std::string, size_t> file_order;
  for (const Diagnostic& diagnostic : diagnostics)
    file_order.emplace(diagnostic.location.path, file_order.size());
  auto key = [&](const Diagnostic& diagnostic) {
    return std::tuple(file_order[diagnostic.location.path],
                      diagnostic.location.line, diagnostic.location.column);
  };
  std::stable_sort(diagnostics.begin(), diagnostics.end(),
                   [&](const Diagnostic& a, const Diagnostic& b) {
                     return key(a) < key(b);
                   });
  diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end(),
                                [&](const Diagnostic& a, const Diagnostic& b) {
                                  return a.location.line > 0 &&
                                         key(a) == key(b);
                                }),
                    diagnostics.end());
}

std::string ShownPath(const std::string& path, const std::string& folder) {
  // A package that is not the user's is shown as `name@version/...`.
  if (path.empty() || path.find('@') < path.find('/')) return path;
  return (std::filesystem::path(folder) / path).lexically_normal();
}

std::string Render(const Diagnostic& diagnostic, bool in_colour) {
  auto paint = [&](const char* style, absl::string_view text) {
    return in_colour ? absl::StrCat("\x1b[", style, "m", text, "\x1b[0m")
                     : std::string(text);
  };
  constexpr char kBold[] = "1";
  constexpr char kRed[] = "1;31";
  constexpr char kBlue[] = "1;34";
  const Location& location = diagnostic.location;
  std::string number = absl::StrCat(location.line);
  std::string margin(number.size(), ' ');
  std::string out = absl::StrCat(paint(kRed, "error[" + diagnostic.code + "]"),
                                 ": ", paint(kBold, diagnostic.message), "\n");
  if (!location.path.empty())
    absl::StrAppend(&out, margin, paint(kBlue, "-->"), " ", location.ToString(),
                    "\n");
  if (!location.line_text.empty()) {
    auto [shown, marks] = Excerpt(location);
    std::string bar = paint(kBlue, margin + " |");
    absl::StrAppend(&out, bar, "\n", paint(kBlue, number + " |"), " ", shown,
                    "\n", bar, " ", paint(kRed, marks), "\n");
  }
  if (!diagnostic.hint.empty())
    absl::StrAppend(&out, margin, " ", paint(kBlue, "= hint:"), " ",
                    diagnostic.hint, "\n");
  return out;
}

}  // namespace dawn
