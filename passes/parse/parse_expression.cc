// Expressions (spec 4).
#include <utility>

#include "ir-schema/syntax/views.h"
#include "passes/lib/base/text.h"
#include "passes/parse/parser.h"

namespace dawn {
namespace {

constexpr int kComparisonPrecedence = 4;
constexpr uint64_t kSignBit = uint64_t{1} << 63;

// Whether braces after it are a record's fields.
bool NamesRecord(const SyntaxNode& node) {
  return node.Is(SyntaxKind::kUpperName) ||
         (node.Is(SyntaxKind::kDot) &&
          DotSyntax(node).object.Is(SyntaxKind::kValueName) &&
          StartsUpper(DotSyntax(node).name.text.str()));
}

}  // namespace

SyntaxNode* Parser::ParseExpression() {
  return Nested([&] { return ParseBinary(1); });
}

SyntaxNode* Parser::ParseBody(absl::string_view owner) {
  bool is_statement = At("for") || At("while") || At("let") || At("var");
  if (At(TokenKind::kName)) {
    const Token& after = Peek(1);
    is_statement =
        after.Is("=") || (Peek().IsWord("assert") &&
                          (after.kind == TokenKind::kName || after.Is("not")));
  }
  return is_statement ? ParseStatementAsBody(owner) : ParseExpression();
}

SyntaxNode* Parser::ParseHeader() {
  bool outer = std::exchange(in_header_, true);
  Node* header =
      AtLambda()
          ? Fail(Code::kBadForm, Peek().span,
                 "a lambda here would take the braces that follow as its body",
                 "put it in parentheses")
          : ParseExpression();
  in_header_ = outer;
  if (At("=")) FailExpected("`{`", "to compare, write `==`");
  return header;
}

// Asked at a line end. Where a leading `|` is an operator, it still is none if
// it starts an arm.
bool Parser::AtBarContinuation() const {
  if (!Peek(1).Is("|") ||
      !Has(module_.source.edition, Feature::kLeadingBarIsOperator))
    return false;
  for (size_t ahead = 2; Peek(ahead).kind != TokenKind::kNewline &&
                         Peek(ahead).kind != TokenKind::kEnd;
       ++ahead) {
    if (Peek(ahead).Is("->")) return false;
  }
  return true;
}

SyntaxNode* Parser::ParseBinary(int lowest_precedence) {
  int begin = Here();
  int outer_depth = depth_;
  Node* left = ParseUnary();
  for (bool compared = false;;) {
    if (At(TokenKind::kNewline) && AtBarContinuation()) Next();
    int precedence = Precedence(Peek());
    if (precedence < lowest_precedence || !Deepen()) break;
    const Token& op = Next();
    if (precedence == kComparisonPrecedence && compared)
      Fail(Code::kBadForm, op.span, "comparisons do not chain",
           "join two comparisons with `&&`");
    compared = precedence == kComparisonPrecedence;
    if (At("=") && Here() == op.span.end) {
      left = ParseCompoundAssignment(*left, op);
      break;
    }
    Node* right = ParseBinary(op.Is("++") ? precedence : precedence + 1);
    left = op.Is("|>") ? WithArgument(right, left, true, begin)
                       : Make(Kind::kBinary, begin, {left, right},
                              Symbol(op.text), op.span.begin);
  }
  depth_ = outer_depth;
  return left;
}

SyntaxNode* Parser::WithArgument(Node* target, Node* argument, bool first,
                                 int begin) {
  if (!target->Is(Kind::kCall))
    return Make(Kind::kCall, begin, {target, argument});
  Nodes children(target->children.begin(), target->children.end());
  children.insert(first ? children.begin() + 1 : children.end(), argument);
  return Make(Kind::kCall, begin, children, Symbol(), target->value);
}

SyntaxNode* Parser::ParseUnary() {
  int begin = Here();
  // Elsewhere `-2.abs()` is the negation of a call, so a sign joins a number
  // only when no postfix follows, or when the number needs it to be an Int.
  bool is_signed_number =
      At("-") && AtLiteral() &&
      (Peek(1).number == kSignBit ||
       !(Peek(2).Is(".") || Peek(2).Is("[") || Peek(2).Is("(")));
  if (is_signed_number || !(At("-") || At("not") || At("~")))
    return ParsePostfix(ParsePrimary());
  const Token& op = Next();
  return Make(Kind::kUnary, begin, {Nested([&] { return ParseUnary(); })},
              Symbol(op.text));
}

SyntaxNode* Parser::ParsePostfix(Node* operand) {
  int begin = operand->span.begin;
  int outer_depth = depth_;
  while (Deepen()) {
    int64_t is_dot_call = operand->Is(Kind::kDot) ? 1 : 0;
    if (At("(")) {
      Nodes children = ParseList("(", ")", [&] { return ParseArgument(); });
      children.insert(children.begin(), operand);
      operand = Make(Kind::kCall, begin, children, Symbol(), is_dot_call);
      if (At("=>") && !children[0]->Is(Kind::kUpperName))
        Fail(Code::kBadForm, Peek().span, "a lambda cannot follow a call",
             "write a tail block: `f(a) { x => ... }`");
    } else if (Accept("[")) {
      Node* index = ParseEnclosed([&] { return ParseExpression(); });
      SkipNewlines();
      Expect("]");
      operand = Make(Kind::kIndex, begin, {operand, index});
    } else if (Accept(".")) {
      if (!At(TokenKind::kName) && !At(TokenKind::kUpperName) &&
          !At(TokenKind::kKeyword))
        FailExpected("a name after `.`",
                     At(TokenKind::kInt)
                         ? "take a tuple apart with `let (a, b) = ...`"
                         : "");
      const Token& name = Next();
      operand = Make(
          Kind::kDot, begin,
          {operand, Make(Kind::kName, name.span.begin, {}, Symbol(name.text))});
    } else if (At("?") || At("!")) {
      Kind kind = Next().Is("?") ? Kind::kPropagate : Kind::kUnwrap;
      operand = Make(kind, begin, {operand});
    } else if (At("{") && !in_header_ && NamesRecord(*operand)) {
      Nodes children = ParseList("{", "}", [&] { return ParseRecordField(); });
      children.insert(children.begin(), operand);
      operand = Make(Kind::kRecordLiteral, begin, children);
    } else if (At("{") && !in_header_) {
      if (tokens_[next_ - 1].Is("}"))
        Fail(Code::kBadForm, Peek().span, "a tail block cannot follow a `}`",
             "a call takes one tail block; to start a new statement, start a "
             "new line");
      operand = WithArgument(operand, ParseTailBlock(), false, begin);
      operand->value |= is_dot_call;
    } else {
      break;
    }
  }
  depth_ = outer_depth;
  if (At("fn") && Peek(1).Is("("))
    Fail(Code::kBadForm, Peek().span, "`fn` does not start a lambda",
         "write a tail block: `f(a) { x => ... }`");
  return operand;
}

SyntaxNode* Parser::ParseArgument() {
  int begin = Here();
  bool is_named = At(TokenKind::kName) && (Peek(1).Is(":") || Peek(1).Is("="));
  if (!is_named) return ParseExpression();
  Node* name = ParseName(TokenKind::kName, "a name");
  Next();
  return Make(Kind::kNamedArgument, begin, {name, ParseExpression()});
}

SyntaxNode* Parser::ParseRecordField() {
  int begin = Here();
  if (Accept("..")) return Make(Kind::kSpread, begin, {ParseExpression()});
  Node* name = ParseName(TokenKind::kName, "a field's name");
  if (At("("))
    FailExpected("`:`",
                 "braces after an upper-case name build a record, so a tail "
                 "block needs a lower-case function");
  Node* value = Accept(":") || Accept("=")
                    ? ParseExpression()
                    : Make(Kind::kValueName, begin, {}, name->text);
  return Make(Kind::kNamedArgument, begin, {name, value});
}

SyntaxNode* Parser::ParseTailBlock() {
  int begin = Next().span.begin;
  Node* parameters =
      AtLambda() ? ParseLambdaParameters() : Make(Kind::kParameters, begin);
  Node* body = ParseStatements(begin);
  Expect("}");
  Node* lambda = MakeLambda(begin, parameters, body);
  return lambda->Is(Kind::kError)
             ? lambda
             : Make(Kind::kTrailingArgument, begin, {lambda});
}

bool Parser::AtLambda() const {
  if (At(TokenKind::kName)) return Peek(1).Is("=>");
  return At("(") && Peek(CloserOf(0) - next_ + 1).Is("=>");
}

SyntaxNode* Parser::ParseLambdaParameters() {
  int begin = Here();
  Node* parameters = Make(
      Kind::kParameters, begin,
      At("(") ? ParseList("(", ")",
                          [&] {
                            return AtPatternParameter() ? ParseSimplePattern()
                                                        : ParseParameter(false);
                          })
              : Nodes{ParseParameter(false)});
  Expect("=>");
  return parameters;
}

SyntaxNode* Parser::ParsePrimary() {
  int begin = Here();
  if (AtLambda()) {
    Node* parameters = ParseLambdaParameters();
    return MakeLambda(begin, parameters, ParseBody("a lambda"));
  }
  if (At(TokenKind::kName) || At(TokenKind::kUpperName))
    return ParseValueName();
  if (AtLiteral()) return ParseLiteral();
  if (At("(")) return ParseParenthesized();
  if (At("[")) return ParseListLiteral();
  if (At("{")) return ParseBlock();
  if (At("if")) return ParseIf();
  if (At("match")) return ParseMatch();
  if (Accept("break")) return Make(Kind::kBreak, begin);
  if (Accept("continue")) return Make(Kind::kContinue, begin);
  if (Accept("comptime")) return Make(Kind::kComptime, begin, {ParseBlock()});
  if (Accept("return")) {
    bool is_bare = At(TokenKind::kNewline) || At(TokenKind::kEnd) ||
                   At(TokenKind::kCodeClose) || At("}") || At(")") || At("]") ||
                   At(",");
    return Make(Kind::kReturn, begin, {is_bare ? None() : ParseExpression()});
  }
  if (At("fn"))
    return FailExpected("an expression",
                        "a lambda is written `x => ...`, with no `fn`");
  return FailExpected("an expression",
                      At("!") ? "negation is written `not`" : "");
}

SyntaxNode* Parser::ParseValueName() {
  if (Peek().IsWord("with") && Peek(1).kind == TokenKind::kName)
    return Fail(Code::kBadForm, Peek().span,
                "`with` takes the rest of a block, and there is no block here",
                "put it in braces");
  if (AtExtern())
    return Fail(
        Code::kBadExtern, Peek().span,
        "`extern c` can only be the whole body of a top-level function");
  const Token& name = Next();
  return Make(
      name.kind == TokenKind::kName ? Kind::kValueName : Kind::kUpperName,
      name.span.begin, {}, Symbol(name.text));
}

SyntaxNode* Parser::ParseParenthesized() {
  int begin = Here();
  Nodes elements = ParseList("(", ")", [&] { return ParseExpression(); });
  if (elements.empty()) return Make(Kind::kUnit, begin);
  Node* node = Make(elements.size() == 1 ? Kind::kParentheses : Kind::kTuple,
                    begin, elements);
  if (elements.size() == 1 && !failed_ && tokens_[next_ - 2].Is(","))
    Complain(Code::kBadForm, node->span, "a tuple has at least two elements",
             "remove the comma");
  return node;
}

SyntaxNode* Parser::ParseListLiteral() {
  int begin = Next().span.begin;
  Nodes elements;
  while (!At("]") && !At("}") && !At(")") && !failed_) {
    elements.push_back(ParseEnclosed([&] {
      int element_begin = Here();
      if (!Accept("..")) return ParseExpression();
      SkipNewlines();
      return Make(Kind::kSpread, element_begin, {ParseExpression()});
    }));
    if (!AcceptAcrossLines(",") && !At(TokenKind::kNewline)) break;
    SkipNewlines();
  }
  if (!Accept("]"))
    FailExpected("`,` or `]`", At("..") ? "a list of numbers is `range(a, b)`"
                                        : StillOpen("[", begin));
  return Make(Kind::kList, begin, elements);
}

SyntaxNode* Parser::ParseIf() {
  const Token& keyword = Next();
  if (At("let")) return ParseConditionalLet(keyword);
  int begin = keyword.span.begin;
  Nodes parts = {ParseHeader()};
  parts.push_back(ParseBlock());
  if (!AcceptAcrossLines("else")) {
    parts.push_back(None());
  } else {
    SkipNewlines();
    parts.push_back(At("if") ? Nested([&] { return ParseIf(); })
                             : ParseBlock());
  }
  return Make(Kind::kIf, begin, parts);
}

SyntaxNode* Parser::ParseMatch() {
  int begin = Next().span.begin;
  Node* scrutinee = ParseHeader();
  Expect("{");
  Nodes children = ParseLines(
      [&] {
        int arm_begin = Here();
        if (At("|") &&
            Has(module_.source.edition, Feature::kLeadingBarIsOperator))
          FailExpected("a pattern",
                       "a pattern opens with `|` only in later editions");
        Nodes parts = {ParsePattern()};
        parts.push_back(AcceptAcrossLines("if") ? ParseExpression() : None());
        if (!AcceptAcrossLines("->"))
          FailExpected(
              "`->`",
              At("=>") ? "an arm takes `->`, and `=>` starts a lambda" : "");
        parts.push_back(ParseBody("an arm"));
        return Make(Kind::kArm, arm_begin, parts);
      },
      true);
  Expect("}");
  children.insert(children.begin(), scrutinee);
  return Make(Kind::kMatch, begin, children);
}

bool Parser::AtLiteral() const {
  TokenKind number = Peek(At("-") ? 1 : 0).kind;
  return number == TokenKind::kInt || number == TokenKind::kFloat ||
         At(TokenKind::kChar) || At(TokenKind::kStringOpen) || At("true") ||
         At("false");
}

SyntaxNode* Parser::ParseLiteral() {
  int begin = Here();
  if (At(TokenKind::kStringOpen)) return ParseString();
  bool is_negative = Accept("-");
  const Token& token = Next();
  auto literal = [&](Kind kind, uint64_t bits) {
    return Make(kind, begin, {}, Symbol(), static_cast<int64_t>(bits));
  };
  switch (token.kind) {
    case TokenKind::kInt:
      if (token.number == kSignBit && !is_negative)
        Complain(Code::kBadLiteral, token.span,
                 "this number does not fit in an Int",
                 "it is an Int only with `-` directly before it");
      return literal(Kind::kInt, is_negative ? 0 - token.number : token.number);
    case TokenKind::kFloat:
      return literal(Kind::kFloat,
                     is_negative ? token.number ^ kSignBit : token.number);
    case TokenKind::kChar:
      return literal(Kind::kChar, token.number);
    default:
      return literal(Kind::kBool, token.Is("true") ? 1 : 0);
  }
}

SyntaxNode* Parser::ParseString() {
  int begin = Next().span.begin;
  Nodes parts;
  bool interpolates = false;
  while (!At(TokenKind::kStringClose) && !failed_) {
    const Token& token = Next();
    if (token.kind == TokenKind::kText) {
      if (!token.text.empty())
        parts.push_back(
            Make(Kind::kString, token.span.begin, {}, Symbol(token.text)));
      continue;
    }
    interpolates = true;
    parts.push_back(ParseEnclosed([&] { return ParseExpression(); }));
    if (!At(TokenKind::kCodeClose))
      FailExpected("`}` to end the interpolation");
    Next();
  }
  Next();
  if (interpolates) return Make(Kind::kInterpolation, begin, parts);
  return Make(Kind::kString, begin, {},
              parts.empty() ? Symbol() : parts[0]->text);
}

}  // namespace dawn
