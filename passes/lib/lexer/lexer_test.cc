#include "passes/lib/lexer/lexer.h"

#include "gmock/gmock.h"

namespace dawn {
namespace {

// The spelling of each token, or else the first error.
std::string Spell(const std::string& text, Edition edition = kDefaultEdition) {
  std::string path;
  Reporter reporter(path, text);
  std::string out;
  for (const Token& token : Lex(text, edition, reporter))
    out += token.text.empty() ? "" : absl::StrCat("<", token.text, ">");
  return reporter.diagnostics().empty() ? out : reporter.diagnostics()[0].code;
}

TEST(Lexer, TakesTheLongestOperator) {
  EXPECT_EQ(Spell("a>>>1..2"), "<a><>>>><1><..><2>");
}

TEST(Lexer, GivesEachSpellingItsOwnNumber) {
  for (size_t row = 1; row < std::size(kSpellings); ++row) {
    std::string text(kSpellings[row].text);
    Reporter reporter(text, text);
    std::vector<Token> tokens = Lex(text, kDefaultEdition, reporter);
    ASSERT_EQ(tokens.size(), 2) << text;
    EXPECT_TRUE(tokens[0].Is(Spelling::AtRow(row))) << text;
  }
}

TEST(Lexer, ANameMayStartWithAKeyword) {
  std::string text = "iffy if_ if2 ifé i";
  Reporter reporter(text, text);
  std::vector<Token> tokens = Lex(text, kDefaultEdition, reporter);
  ASSERT_EQ(tokens.size(), 6);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(tokens[i].kind, TokenKind::kName);
}

TEST(Lexer, JoinsContinuedLines) {
  EXPECT_EQ(Spell("a +\nb\n|> f"), "<a><+><b><|>><f>");
  EXPECT_EQ(Spell("a\n- b"), "<a><\n><-><b>");
}

TEST(Lexer, NestsStringsInInterpolations) {
  EXPECT_EQ(Spell(R"("a${"}"}")"), R"(<"><a><${><"><}><"><}><">)");
}

TEST(Lexer, ShortInterpolationIsOnlyInTheOldEdition) {
  EXPECT_EQ(Spell(R"("$a")"), "E0105");
  EXPECT_EQ(Spell(R"("$a")", EditionNamed("0.67").value()), R"(<"><$><a><">)");
}

}  // namespace
}  // namespace dawn
