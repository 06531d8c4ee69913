#include "drivers/fmt/formatter.h"

#include <algorithm>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "drivers/fmt/chains.h"
#include "drivers/fmt/spacing.h"
#include "passes/load/source_file.h"

namespace dawn {
namespace {

constexpr int kIndentWidth = 2;

// The first `|` of a sum whose constructors all stand on its first line.
bool IsNeedlessBar(std::span<const Word> words, size_t index) {
  if (!words[index].Is("|") || index < 3 || !words[index - 1].Is("=") ||
      words[index].starts_line || index + 1 == words.size() ||
      words[index + 1].token->kind != TokenKind::kUpperName)
    return false;
  size_t first = index - 1;
  for (; !words[first].Is("type"); --first) {
    if (words[first].starts_line) return false;
  }
  int depth = 0;
  for (const Word& word : words.subspan(index + 1)) {
    if (word.starts_line)
      return depth == 0 && !word.Is("|") && !(&word - 1)->Is("|");
    if (word.token->opens()) ++depth;
    if (word.token->closes()) --depth;
  }
  return true;
}

// Whether the comments before the first word would open with the module's doc
// if they were moved up to line 1 (spec 1.2).
bool WouldBecomeModuleDoc(absl::string_view gap, const Word* first) {
  std::vector<absl::string_view> lines =
      absl::StrSplit(absl::StripLeadingAsciiWhitespace(gap), '\n');
  auto is_doc = [](absl::string_view line) {
    return absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "##");
  };
  if (!is_doc(lines[0])) return false;
  // The last line is the word's own.
  bool is_attached = first != nullptr && !first->Is("use") &&
                     !first->token->IsWord("test") &&
                     std::all_of(lines.begin(), lines.end() - 1, is_doc);
  return !is_attached;
}

class Printer {
 public:
  Printer(absl::string_view text, Edition edition)
      : text_(text), edition_(edition) {
    out_.reserve(text.size() + text.size() / 8);
  }

  std::string Run(std::span<Word> words) {
    int end = 0;
    for (size_t i = 0; i < words.size(); ++i) {
      const Word& word = words[i];
      if (Has(edition_, Feature::kLeadingBarIsOperator) ||
          !IsNeedlessBar(words, i)) {
        if (word.starts_line) {
          StartLine(text_.substr(end, word.span.begin - end), &word);
          if (Has(edition_, Feature::kFoldsChains))
            FoldChain(words.subspan(i), text_, level_ * kIndentWidth);
        } else if (NeedsSpace(*last_, word)) {
          out_ += ' ';
        }
        Print(word);
      }
      end = word.span.end;
    }
    StartLine(text_.substr(end), nullptr);
    return std::move(out_);
  }

 private:
  struct Bracket {
    int level;
    bool is_brace;
  };

  // The level of a line that is inside the open brackets and continues nothing.
  int InnerLevel() const { return open_.empty() ? 0 : open_.back().level + 1; }

  bool IsLastLineOpen() const {
    if (last_ == nullptr || last_->token->opens() || last_->Is(",") ||
        (Has(edition_, Feature::kSimpleLayout) &&
         (last_->Is("|") || last_->Is(":"))))
      return false;
    // The parameters of a tail block are part of its opening.
    if (last_->Is("=>") && open_.size() > least_open_ && open_.back().is_brace)
      return false;
    return ContinuesLine(*last_->token);
  }

  bool IsContinuation(const Word& first) const {
    // Inside brackets a leading bar is a pattern's, where patterns have one.
    if (first.Is("|"))
      return open_.empty() || Has(edition_, Feature::kLeadingBarIsOperator);
    return ContinuesPreviousLine(*first.token) || IsLastLineOpen();
  }

  // A comment stands where the code after it does. In the simple layout, only
  // the code before it has a say.
  int CommentLevel(const Word* next) const {
    if (!Has(edition_, Feature::kSimpleLayout) && next != nullptr &&
        !next->token->closes())
      return LevelOf(*next);
    return InnerLevel() + (IsLastLineOpen() ? 1 : 0);
  }

  int LevelOf(const Word& first) const {
    if (first.token->closes() && !open_.empty()) return open_.back().level;
    if (first.Is("else") && last_ != nullptr && last_->Is("}")) return level_;
    return InnerLevel() + (IsContinuation(first) ? 1 : 0);
  }

  // Prints the comments and blank lines of `gap`, and indents `first`, which is
  // null at the end of the file.
  void StartLine(absl::string_view gap, const Word* first) {
    int comment_level = CommentLevel(first);
    level_ = first != nullptr ? LevelOf(*first) : 0;
    least_open_ = open_.size();
    bool has_blank = false;
    bool keeps_first_blank = out_.empty() && WouldBecomeModuleDoc(gap, first);
    auto indent = [&](int level) {
      if (has_blank && (!out_.empty() || keeps_first_blank)) out_ += '\n';
      has_blank = false;
      out_.append(static_cast<size_t>(level) * kIndentWidth, ' ');
    };
    for (bool follows_code = last_ != nullptr;; follows_code = false) {
      size_t newline = gap.find('\n');
      absl::string_view comment =
          absl::StripAsciiWhitespace(gap.substr(0, newline));
      if (follows_code) {
        absl::StrAppend(&out_, comment.empty() ? "" : " ", comment, "\n");
      } else if (!comment.empty()) {
        indent(comment_level);
        // An `else` lines up with the line above it, even a comment's.
        if (first != nullptr && first->Is("else")) level_ = comment_level;
        absl::StrAppend(&out_, comment, "\n");
      } else if (newline != absl::string_view::npos) {
        has_blank = true;
      }
      if (newline == absl::string_view::npos) break;
      gap.remove_prefix(newline + 1);
    }
    if (first != nullptr) indent(level_);
  }

  void Print(const Word& word) {
    out_.append(text_.data() + word.span.begin,
                word.span.end - word.span.begin);
    if (word.token->opens()) open_.push_back({level_, word.Is("{")});
    if (word.token->closes() && !open_.empty()) {
      level_ = open_.back().level;
      open_.pop_back();
      least_open_ = std::min(least_open_, open_.size());
    }
    last_ = &word;
  }

  absl::string_view text_;
  Edition edition_;
  std::string out_;
  const Word* last_ = nullptr;
  // That of the line, or of the earlier one whose bracket this line has closed.
  int level_ = 0;
  std::vector<Bracket> open_;
  // How many of those were opened before this line.
  size_t least_open_ = 0;
};

}  // namespace

std::optional<std::string> Format(const std::string& path, std::string text,
                                  Edition edition,
                                  std::vector<Diagnostic>& diagnostics) {
  if (std::optional<Diagnostic> problem = NormalizeText(path, text)) {
    diagnostics.push_back(*problem);
    return std::nullopt;
  }
  Reporter reporter(path, text);
  std::vector<Token> tokens = Lex(text, edition, reporter);
  diagnostics.insert(diagnostics.end(), reporter.diagnostics().begin(),
                     reporter.diagnostics().end());
  if (!reporter.diagnostics().empty()) return std::nullopt;
  std::vector<Word> words = WordsOf(tokens, text, edition);
  return Printer(text, edition).Run(words);
}

}  // namespace dawn
