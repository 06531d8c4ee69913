#include "drivers/explain/explain_command.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "ir-schema/base/status.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "re2/re2.h"

namespace dawn {
namespace {

constexpr size_t kColumns = 80;

// A paragraph or a list's item, with each link as its text alone.
std::string WrapProse(absl::string_view markdown) {
  std::string prose(markdown);
  RE2::GlobalReplace(&prose, R"(\[([^\[\]]+)\]\([^()]*\.md[^()]*\))", R"(\1)");
  const char* indent = absl::StartsWith(prose, "- ") ? "  " : "";
  std::string text;
  size_t line_start = 0;
  for (absl::string_view word : absl::StrSplit(prose, ' ')) {
    if (text.empty()) {
      text = std::string(word);
    } else if (text.size() - line_start + word.size() < kColumns) {
      absl::StrAppend(&text, " ", word);
    } else {
      line_start = text.size() + 1;
      absl::StrAppend(&text, "\n", indent, word);
    }
  }
  return text;
}

// The pages hold only headings, paragraphs, lists and fenced code.
std::string AsPlainText(absl::string_view page) {
  std::string text;
  bool is_code = false;
  bool follows_code = false;
  absl::ConsumeSuffix(&page, "\n");
  for (absl::string_view line : absl::StrSplit(page, '\n')) {
    bool is_fence = absl::StartsWith(line, "```");
    if (is_fence) {
      if (follows_code && !is_code)
        absl::StrAppend(&text, "\n", line == "```error" ? "gives" : "prints",
                        "\n\n");
      is_code = !is_code;
    } else if (is_code) {
      absl::StrAppend(&text, line.empty() ? "" : "    ", line, "\n");
    } else if (absl::ConsumePrefix(&line, "## ")) {
      absl::StrAppend(&text, line, ":\n");
    } else {
      absl::ConsumePrefix(&line, "# ");
      absl::StrAppend(&text, WrapProse(line), "\n");
    }
    follows_code = is_fence && !is_code;
  }
  return text;
}

}  // namespace

absl::StatusOr<int> RunExplain(std::span<const std::string> words) {
  std::string usage = Usage("explain <code>");
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, {kHelpFlag}));
  if (line.Has("--help")) return PrintHelp(usage, {kHelpFlag});
  if (line.operands().size() != 1) return Failure(usage);

  // People also type the number alone, or paste the start of a message.
  const std::string& given = line.operands()[0];
  int number = 0;
  if (!RE2::FullMatch(given, R"((?:error)?\[?[Ee]?(\d{1,4})\]?:?)", &number))
    return Failure(Quoted(given), " is not an error code, such as E0501");
  std::string code = absl::StrFormat("E%04d", number);
  std::string path = SharedPath(absl::StrCat("errors/", code, ".md"));
  if (std::error_code error; !std::filesystem::exists(path, error))
    return Failure("no error has the code ", code);
  ASSIGN_OR_RETURN(std::string page, ReadFile(path));
  return Printed(AsPlainText(page));
}

}  // namespace dawn
