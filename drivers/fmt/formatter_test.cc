#include "drivers/fmt/formatter.h"

#include <random>

#include "absl/strings/str_split.h"
#include "gtest/gtest.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

std::string Formatted(const std::string& text,
                      Edition edition = kDefaultEdition) {
  std::vector<Diagnostic> diagnostics;
  return Format("a.dawn", text, edition, diagnostics).value_or("refused");
}

// Formatting keeps the text, and restores it after its indentation is lost.
void ExpectCanonical(const std::string& text) {
  EXPECT_EQ(Formatted(text), text);
  std::string flat;
  for (absl::string_view line : absl::StrSplit(text, '\n'))
    absl::StrAppend(
        &flat, line.substr(std::min(line.find_first_not_of(' '), line.size())),
        "\n");
  EXPECT_EQ(Formatted(flat), text);
}

TEST(Format, SpacesOperators) {
  EXPECT_EQ(Formatted("a+b*-c|>f( x ,y : 1 )[ 0 ] ? . g"),
            "a + b * -c |> f(x, y: 1)[0]?.g\n");
  EXPECT_EQ(Formatted("[ x , .. rest ] 0 .. n P{.. p,x:~ 1}"),
            "[x, ..rest] 0..n P { ..p, x: ~1 }\n");
  EXPECT_EQ(Formatted("use std / list . { map , fold }"),
            "use std/list.{map, fold}\n");
}

TEST(Format, TellsEffectsFromUnwrapping) {
  ExpectCanonical(
      "pub(pkg) fn f[!e](g: fn(Int) -> List[T] !(e | io)) -> T !() = x!.y()! + "
      "1\n");
  ExpectCanonical("fn f() !io !Log = g()!(1)\n");
}

TEST(Format, KnowsContextualKeywords) {
  ExpectCanonical("for x in [1] { assert (x) == -1 }\nassert -x < in - 1\n");
}

TEST(Format, Indents) {
  ExpectCanonical(
      "fn f(\n  a: Int,\n) -> Int =\n  g(a, x => {\n    x\n    # last\n  })\n");
  ExpectCanonical("let y = xs\n  # why\n  |> f\n  .g()\n");
  ExpectCanonical("f(a) { x =>\n  g(x)\n  x\n}\n");
  ExpectCanonical("match a {\n  | A\n  | B ->\n    1\n}\n");
  ExpectCanonical("fn f() =\n  if a { 1 }\n  else { 2 }\n");
  ExpectCanonical("fn f(a: Int,\n  b: Int) = {\n  a\n}\n");
}

TEST(Format, KeepsStringsAndComments) {
  std::string text =
      "let s = \"\"\"\n\t a  ${ x+1 }\n\n\n   \"\"\" ++ `  \n b` #  c  d\n";
  EXPECT_EQ(Formatted(text), text);
  EXPECT_EQ(Formatted("\n\n# a \n\n\n\n# b"), "# a\n\n# b\n");
  EXPECT_EQ(Formatted(" \n"), "");
}

TEST(Format, MakesNoCommentTheModulesDoc) {
  for (std::string rest :
       {"", "\nfn f() = 1\n", "# b\nfn f() = 1\n", "use m\n", "test f { }\n"}) {
    ExpectCanonical("\n## a\n" + rest);
    EXPECT_EQ(Formatted("\xef\xbb\xbf \r\n\n\t## a\n" + rest),
              "\n## a\n" + rest);
    EXPECT_EQ(Formatted("  ## a\n" + rest), "## a\n" + rest);
  }
  EXPECT_EQ(Formatted("\n## a"), "\n## a\n");
  EXPECT_EQ(Formatted("\n## a\n## b\n fn f() = 1"), "## a\n## b\nfn f() = 1\n");
}

TEST(Format, DropsOnlyTheFirstBarOfOneLine) {
  EXPECT_EQ(Formatted("pub type T[A] = | X(a: A) | Y"),
            "pub type T[A] = X(a: A) | Y\n");
  EXPECT_EQ(Formatted("type T = | X", EditionNamed("0.67").value()),
            "type T = | X\n");
  ExpectCanonical("type T = | X\n  | Y\n");
  ExpectCanonical("type T =\n  | X\n");
}

std::vector<std::string> TokensOf(const std::string& text) {
  Reporter reporter(text, text);
  std::vector<std::string> spellings;
  for (const Token& token : Lex(text, EditionNamed("0.67").value(), reporter)) {
    if (token.kind != TokenKind::kNewline) spellings.emplace_back(token.text);
  }
  return spellings;
}

TEST(Format, KeepsAnyTokensApartAndIsIdempotent) {
  const std::vector<std::string> words = absl::StrSplit(
      "( ) [ ] { } , : . .. = == < <- > >> - -> ! != ? ~ | |> / * + ++ & x e1 "
      "T 1 "
      "0x1 1.5 'c' \"\" use fn if else not in type assert \n \n #c\n",
      ' ');
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): a failure must repeat.
  for (int round = 0; round < 20000; ++round) {
    std::string text;
    for (int i = 0; i < 8; ++i) text += words[random() % words.size()] + " ";
    std::string once = Formatted(text, EditionNamed("0.67").value());
    ASSERT_EQ(TokensOf(once), TokensOf(text)) << text;
    ASSERT_EQ(Formatted(once, EditionNamed("0.67").value()), once) << text;
  }
}

}  // namespace
}  // namespace dawn
