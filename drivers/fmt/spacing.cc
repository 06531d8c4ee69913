#include "drivers/fmt/spacing.h"

#include <algorithm>
#include <span>

namespace dawn {
namespace {

using Part = Word::Part;

bool IsName(const Word& word) {
  return word.token->kind == TokenKind::kName ||
         word.token->kind == TokenKind::kUpperName;
}

// Tells the parts of tokens from their neighbours, as there is no parse.
class Classifier {
 public:
  Classifier(std::span<Word> words, Edition edition)
      : words_(words), edition_(edition) {}

  void Run() {
    for (at_ = 0; at_ < words_.size(); ++at_) {
      Word& word = words_[at_];
      if (word.starts_line) in_use_ = word.Is("use");
      word.part = PartOf(word);
      TrackBrackets(word);
    }
  }

 private:
  // Null at the start of a line.
  const Word* Before() const {
    return words_[at_].starts_line ? nullptr : &words_[at_ - 1];
  }
  const Word* After() const {
    return at_ + 1 == words_.size() || words_[at_ + 1].starts_line
               ? nullptr
               : &words_[at_ + 1];
  }
  bool FollowsOperand() const {
    return Before() != nullptr && Before()->ends_operand();
  }

  // A contextual keyword that an expression follows.
  bool IntroducesOperand(const Word& word) const {
    if (word.token->IsWord("in")) return FollowsOperand();
    return word.token->IsWord("assert") &&
           (Before() == nullptr || Before()->Is("{")) && After() != nullptr &&
           !After()->Is(".");
  }

  // Whether a `!` starts an effect, and does not unwrap an option.
  bool StartsEffect() const {
    if (After() == nullptr) return false;
    if (!FollowsOperand() || IsName(*After())) return true;
    if (!After()->Is("(")) return false;
    // `f()!(x)` calls what it unwraps, while `!()` and `!(a | b)` are rows.
    std::span<const Word> inside = words_.subspan(at_ + 2);
    if (inside.size() > 1 && inside[1].Is("|")) return true;
    const Word* owner = Before();
    if (owner->Is(")") || owner->Is("]")) owner = last_bracket_owner_;
    return owner != nullptr && (owner->token->kind == TokenKind::kUpperName ||
                                owner->Is("->") || IsEffect(*owner));
  }

  bool IsEffect(const Word& word) const {
    return &word != words_.data() && (&word - 1)->Is("!") &&
           (&word - 1)->part == Part::kPrefix;
  }

  Part PartOf(const Word& word) const {
    if (word.token->kind == TokenKind::kKeyword) {
      bool is_name = Before() != nullptr && Before()->part == Part::kJoint &&
                     !Before()->Is("..");
      return is_name || word.Is("true") || word.Is("false") ? Part::kOperand
                                                            : Part::kOther;
    }
    if (word.token->kind != TokenKind::kPunctuation)
      return IntroducesOperand(word) ? Part::kOther : Part::kOperand;
    if (word.token->closes()) return Part::kOperand;
    if (word.Is(".") || (in_use_ && word.Is("/"))) return Part::kJoint;
    if (word.Is("..")) return FollowsOperand() ? Part::kJoint : Part::kPrefix;
    if (word.Is("?")) return Part::kPostfix;
    if (word.Is("!")) return StartsEffect() ? Part::kPrefix : Part::kPostfix;
    if (word.Is("~") || (word.Is("-") && !FollowsOperand()))
      return Part::kPrefix;
    return Part::kOther;
  }

  void TrackBrackets(Word& word) {
    if (word.token->opens()) {
      word.is_tight = Before() != nullptr && Before()->Is(".");
      open_.push_back(&word);
    } else if (word.token->closes() && !open_.empty()) {
      const Word* opener = open_.back();
      open_.pop_back();
      word.is_tight = opener->is_tight &&
                      (in_use_ || !Has(edition_, Feature::kSimpleLayout));
      last_bracket_owner_ = opener->starts_line ? nullptr : opener - 1;
    }
  }

  std::span<Word> words_;
  Edition edition_;
  size_t at_ = 0;
  bool in_use_ = false;
  std::vector<const Word*> open_;
  // What stands before the opener of the bracket that closed last.
  const Word* last_bracket_owner_ = nullptr;
};

// Whether the two would be read as other tokens if they touched.
bool WouldFuse(const Word& left, const Word& right) {
  static constexpr absl::string_view kPairs[] = {"..", "->", "!=", "//", "/*"};
  if (left.Is(".") && !left.starts_line &&
      (&left - 1)->token->kind == TokenKind::kInt &&
      (right.token->kind == TokenKind::kInt ||
       right.token->kind == TokenKind::kFloat))
    return true;
  if (left.token->kind != TokenKind::kPunctuation ||
      right.token->kind != TokenKind::kPunctuation)
    return false;
  return std::any_of(std::begin(kPairs), std::end(kPairs),
                     [&](absl::string_view pair) {
                       return pair[0] == left.token->text.back() &&
                              pair[1] == right.token->text[0];
                     });
}

bool WantsSpace(const Word& left, const Word& right) {
  if (left.Is("(") || left.Is("[") || right.Is(")") || right.Is("]") ||
      right.Is(",") || right.Is(":"))
    return false;
  if (right.Is("}")) return !right.is_tight;
  if (left.Is("{")) return !left.is_tight;
  if (left.part == Part::kPrefix || left.part == Part::kJoint ||
      right.part == Part::kPostfix || right.part == Part::kJoint)
    return false;
  if (!right.Is("(") && !right.Is("[")) return true;
  return !left.ends_operand() && !left.Is("fn") && !left.Is("impl") &&
         !left.Is("pub");
}

}  // namespace

std::vector<Word> WordsOf(const std::vector<Token>& tokens,
                          absl::string_view text, Edition edition) {
  std::vector<Word> words;
  words.reserve(tokens.size());
  int string_depth = 0;
  for (const Token& token : tokens) {
    if (string_depth > 0) {
      words.back().span.end = token.span.end;
    } else if (token.kind != TokenKind::kNewline &&
               token.kind != TokenKind::kEnd) {
      bool starts_line =
          words.empty() || std::any_of(text.begin() + words.back().span.end,
                                       text.begin() + token.span.begin,
                                       [](char c) { return c == '\n'; });
      words.push_back({&token, token.span, starts_line});
    }
    if (token.kind == TokenKind::kStringOpen) ++string_depth;
    if (token.kind == TokenKind::kStringClose) --string_depth;
  }
  Classifier(words, edition).Run();
  return words;
}

bool NeedsSpace(const Word& left, const Word& right) {
  return WantsSpace(left, right) || WouldFuse(left, right);
}

}  // namespace dawn
