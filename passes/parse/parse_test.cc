#include "passes/parse/parse.h"

#include "gmock/gmock.h"
#include "ir-schema/syntax/views.h"

namespace dawn {
namespace {

std::string Outline(const SyntaxNode& node) {
  std::string out =
      node.Is(SyntaxKind::kInt) ? std::to_string(node.value) : node.text.str();
  for (size_t i = 0; i < node.children.size(); ++i)
    out += (i == 0 ? "(" : " ") + Outline(node[i]);
  return node.children.empty() ? out : out + ")";
}

std::string Expression(const std::string& text) {
  std::vector<Diagnostic> errors;
  SyntaxModule module = Parse({.text = "fn f() = " + text}, errors);
  return errors.empty() ? Outline(FunctionSyntax((*module.root)[0]).body)
                        : errors[0].message;
}

TEST(Parse, Precedence) {
  EXPECT_EQ(Expression("1 + 2 * 3 - 4"), "-(+(1 *(2 3)) 4)");
  EXPECT_EQ(Expression("a ++ b ++ c"), "++(a ++(b c))");
  EXPECT_EQ(Expression("a < b < c"), "comparisons do not chain");
}

TEST(Parse, APipeIsACall) {
  EXPECT_EQ(Expression("x |> f(1) |> g"), Expression("g(f(x, 1))"));
}

TEST(Parse, GoesOnAfterAnError) {
  std::vector<Diagnostic> errors;
  SyntaxModule module =
      Parse({.text = "fn a() -> Int = (1 +\nfn b() -> Int = 2\ntype c = D\n"},
            errors);
  ASSERT_EQ(errors.size(), 2);
  EXPECT_EQ(errors[0].location.line, 1);
  EXPECT_EQ(errors[1].location.line, 3);
  EXPECT_EQ(Outline(FunctionSyntax((*module.root)[1]).body), "2");
  EXPECT_TRUE(Verify(module).ok());
}

}  // namespace
}  // namespace dawn
