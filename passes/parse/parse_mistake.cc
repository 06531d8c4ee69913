// Forms that Dawn does not have, but that people write. Each is read to its
// end, so that its one error can show the same code as Dawn spells it.
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "passes/lib/diagnostics/hints.h"
#include "passes/parse/parser.h"

namespace dawn {

std::string Parser::TextOf(const Node& node) const {
  return Abridged(reporter_.TextOf(node.span));
}

SyntaxNode* Parser::Refuse(int begin, Span span, absl::string_view message,
                           absl::string_view hint) {
  Complain(Code::kBadForm, span, message, hint);
  return Make(Kind::kError, begin);
}

SyntaxNode* Parser::ParseStatementAsBody(absl::string_view owner) {
  const Token& first = Peek();
  std::string what = Peek(1).Is("=") ? "an assignment" : Quoted(first.text);
  Node* statement = Nested([&] { return ParseStatement(); });
  if (statement->Is(Kind::kError)) return statement;
  return Refuse(first.span.begin, first.span,
                absl::StrCat(what, " is a statement, and the body of ", owner,
                             " is an expression"),
                "put it in braces: write " +
                    Quoted(absl::StrCat("{ ", TextOf(*statement), " }")));
}

SyntaxNode* Parser::ParseConditionalLet(const Token& keyword) {
  Span span{keyword.span.begin, Next().span.end};
  Node* pattern = ParsePattern();
  Expect("=");
  Node* value = ParseHeader();
  Node* block = ParseBlock();
  std::string otherwise = keyword.Is("while") ? "break" : "()";
  if (keyword.Is("if") && AcceptAcrossLines("else")) {
    SkipNewlines();
    otherwise =
        TextOf(*(At("if") ? Nested([&] { return ParseIf(); }) : ParseBlock()));
  }
  std::string match =
      absl::StrCat("match ", TextOf(*value), " { ", TextOf(*pattern), " -> ",
                   TextOf(*block), ", _ -> ", otherwise, " }");
  return Refuse(
      span.begin, span, absl::StrCat("Dawn has no `", keyword.text, " let`"),
      "write " +
          Quoted(keyword.Is("while") ? "while true { " + match + " }" : match));
}

bool Parser::AtPatternParameter() const {
  return At("(") || At("[") ||
         (At(TokenKind::kUpperName) && (Peek(1).Is("(") || Peek(1).Is("{")));
}

SyntaxNode* Parser::FailPatternParameter() {
  Node* pattern = ParseSimplePattern();
  std::string name = NameNotIn(TextOf(*pattern), "item");
  return Fail(
      Code::kBadForm, pattern->span,
      "a parameter is a name, and cannot be a pattern",
      absl::StrCat("name it ", Quoted(name), ", and start the body with `let ",
                   TextOf(*pattern), " = ", name, "`"));
}

SyntaxNode* Parser::MakeLambda(int begin, Node* parameters, Node* body) {
  auto is_pattern = [](const Node* node) {
    return !node->Is(Kind::kParameter);
  };
  auto pattern = absl::c_find_if(parameters->children, is_pattern);
  if (pattern == parameters->children.end())
    return Make(Kind::kLambda, begin, {parameters, body});
  // A tail block's body has no braces of its own.
  Span span = body->span;
  if (span.begin < parameters->span.end && !body->children.empty())
    span = {body->children.front()->span.begin,
            body->children.back()->span.end};
  std::string text = Abridged(reporter_.TextOf(span));
  // Lambdas may nest deeply, so only so much of each is searched for names.
  constexpr size_t kSearched = 4096;
  std::string taken(reporter_.TextOf({parameters->span.begin, body->span.end})
                        .substr(0, kSearched));
  std::vector<std::string> names;
  for (const Node* parameter : parameters->children) {
    if (!is_pattern(parameter)) {
      names.push_back(TextOf(*parameter));
      continue;
    }
    names.push_back(NameNotIn(taken, "item"));
    absl::StrAppend(&taken, " ", names.back());
    text = absl::StrCat("match ", names.back(), " { ", TextOf(*parameter),
                        " -> ", text, " }");
  }
  std::string head = absl::StrJoin(names, ", ");
  return Refuse(
      begin, (*pattern)->span,
      "a lambda's parameter is a name, and cannot be a pattern",
      "take it apart in the body: write " +
          Quoted(absl::StrCat(names.size() == 1 ? head : "(" + head + ")",
                              " => ", text)));
}

SyntaxNode* Parser::ParseCompoundAssignment(const Node& target,
                                            const Token& op) {
  if (op.Is("==") || op.Is("!="))
    return Fail(Code::kBadForm, op.span,
                absl::StrCat("Dawn has no `", op.text, "=`"),
                "write " + Quoted(op.text));
  // As a body, it needs braces too.
  bool is_body =
      next_ > 2 && (tokens_[next_ - 3].Is("->") || tokens_[next_ - 3].Is("=>"));
  Next();
  Node* value = ParseExpression();
  std::string name = target.Is(Kind::kValueName) ? target.text.str() : "x";
  std::string code = absl::StrCat(
      name, " = ", name, " ", op.text, " ",
      value->Is(Kind::kBinary) ? "(" + TextOf(*value) + ")" : TextOf(*value));
  return Refuse(target.span.begin, op.span,
                absl::StrCat("Dawn has no `", op.text, "=`"),
                target.Is(Kind::kValueName)
                    ? "write " + Quoted(is_body ? "{ " + code + " }" : code)
                    : HowToUpdate(target, "..."));
}

std::string Parser::HowToUpdate(const Node& target,
                                absl::string_view value) const {
  if (target.Is(Kind::kDot)) {
    return absl::StrCat(
        "a record never changes: build a new one with its type's name, as in "
        "`Name { ..",
        TextOf(target[0]), ", ", target[1].text.str(), ": ", value, " }`");
  }
  if (!target.Is(Kind::kIndex)) return "bind new names with `let`";
  std::string arguments = absl::StrCat("(", TextOf(target[0]), ", ",
                                       TextOf(target[1]), ", ", value, ")");
  return absl::StrCat("a collection never changes: `list.set", arguments,
                      "` or `map.insert", arguments, "` gives a new one");
}

}  // namespace dawn
