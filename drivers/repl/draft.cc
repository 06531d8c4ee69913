#include "drivers/repl/draft.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace dawn {
namespace {

constexpr char kShownPath[] = "repl";

}  // namespace

void Draft::Write(const std::string& line) {
  absl::StrAppend(&text_, line, "\n");
  lines_.push_back(lines_.empty() ? Line() : lines_.back());
  lines_.back().is_quoted = false;
}

void Draft::WriteFor(const EntryText& entry, const std::string& line) {
  absl::StrAppend(&text_, line, "\n");
  lines_.push_back(
      {entry.first_line, false, entry.text.substr(0, entry.text.find('\n'))});
}

void Draft::Quote(const EntryText& entry, Span span) {
  int number = entry.first_line;
  int begin = 0;
  for (absl::string_view line : absl::StrSplit(entry.text, '\n')) {
    int end = begin + static_cast<int>(line.size());
    if (span.begin <= end && begin <= span.end) {
      size_t first = std::max(span.begin - begin, 0);
      size_t characters = std::ranges::count_if(
          line.substr(0, first), [](char c) { return (c & 0xc0) != 0x80; });
      absl::StrAppend(&text_, std::string(characters, ' '),
                      line.substr(0, span.end - begin).substr(first), "\n");
      lines_.push_back({number, true, std::string(line)});
    }
    begin = end + 1;
    ++number;
  }
}

void Draft::Append(const Draft& other) {
  text_ += other.text_;
  lines_.insert(lines_.end(), other.lines_.begin(), other.lines_.end());
}

int Draft::NumberOf(int line) const {
  return line < 1 ? 0 : lines_[std::min(line, line_count()) - 1].number;
}

void Draft::Relocate(const std::string& path, Location& location) const {
  if (location.path != path) return;
  location.path = kShownPath;
  const Line& line = lines_[std::clamp(location.line, 1, line_count()) - 1];
  if (!line.is_quoted) {
    location.column = 1;
    location.length = static_cast<int>(line.typed.size());
  }
  location.line = line.number;
  location.line_text = line.typed;
}

void Draft::Relocate(const Source& source, CoreModule& module) const {
  for (Function& function : module.functions()) {
    Relocate(source.path, function.location);
    for (Block& block : function.blocks) {
      for (Instruction& instruction : block.instructions) {
        instruction.line = NumberOf(instruction.line);
        if (!instruction.Is(Op::kConstant)) continue;
        // The place that a panic or a `dbg` names is a constant: `path:line`,
        // and more.
        std::vector<std::string> sides =
            absl::StrSplit(instruction.constant->text.str(),
                           absl::MaxSplits(source.position_path + ":", 1));
        if (sides.size() < 2) continue;
        size_t digits =
            std::min(sides[1].find_first_not_of("0123456789"), sides[1].size());
        if (int line = 0; absl::SimpleAtoi(sides[1].substr(0, digits), &line))
          instruction.constant = TextConstant(
              Symbol(absl::StrCat(sides[0], kShownPath, ":", NumberOf(line),
                                  sides[1].substr(digits))));
      }
    }
  }
}

}  // namespace dawn
