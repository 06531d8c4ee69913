// Blocks and statements (spec 4.1, 4.2, 4.7, 4.10, 6.5).
#include "ir-schema/syntax/views.h"
#include "passes/parse/parser.h"

namespace dawn {

SyntaxNode* Parser::ParseBlock() {
  int begin = Here();
  Expect("{", "a body always has braces, as in `if a { b } else { c }`");
  Node* block = ParseStatements(begin);
  if (!Accept("}")) FailExpected("`}`", StillOpen("{", begin));
  return Make(Kind::kBlock, begin, block->children);
}

SyntaxNode* Parser::ParseStatements(int begin) {
  return Nested([&] {
    return Make(Kind::kBlock, begin,
                ParseLines([&] { return ParseStatement(); }, false));
  });
}

SyntaxNode* Parser::ParseStatement() {
  int begin = Here();
  if (At("let") || At("var")) return ParseLet();
  if (At("fn") && !Peek(1).Is("(")) return ParseFunction(Place::kLocal);
  if (At("for")) return ParseFor();
  if (At("while") && Peek(1).Is("let")) return ParseConditionalLet(Next());
  if (Accept("while"))
    return Make(Kind::kWhile, begin, {ParseHeader(), ParseBlock()});
  const Token& after = Peek(1);
  if (Peek().IsWord("with") &&
      (after.kind == TokenKind::kName || after.Is("<-")))
    return ParseWith();
  if (At(TokenKind::kName) && after.Is("=")) {
    Node* name = ParseName(TokenKind::kName, "a name");
    Next();
    return Make(Kind::kAssign, begin, {name, ParseExpression()});
  }
  bool is_operand = after.kind != TokenKind::kPunctuation
                        ? after.kind != TokenKind::kNewline
                        : after.Is("(") || after.Is("[") || after.Is("-") ||
                              after.Is("~") || after.Is("{");
  if (is_operand && AcceptWord("assert"))
    return Make(Kind::kAssert, begin, {ParseExpression()});
  Node* expression = ParseExpression();
  if (!Accept("=")) return expression;
  std::string hint = HowToUpdate(*expression, TextOf(*ParseExpression()));
  return Refuse(begin, expression->span,
                "only a `var` can be assigned, by its name", hint);
}

SyntaxNode* Parser::ParseLet() {
  int begin = Here();
  bool is_mutable = Next().Is("var");
  Nodes parts = {ParsePattern()};
  parts.push_back(Accept(":") ? ParseType() : None());
  Expect("=", "a binding needs a value");
  parts.push_back(ParseExpression());
  return Make(Kind::kLet, begin, parts, Symbol(), is_mutable ? 1 : 0);
}

SyntaxNode* Parser::ParseFor() {
  int begin = Next().span.begin;
  Nodes parts = {ParsePattern()};
  if (!AcceptWord("in")) FailExpected("`in`");
  parts.push_back(ParseHeader());
  parts.push_back(Accept("..") ? ParseHeader() : None());
  parts.push_back(ParseBlock());
  return Make(Kind::kFor, begin, parts);
}

SyntaxNode* Parser::ParseWith() {
  int begin = Next().span.begin;
  if (!Peek(1).Is("<-") && AcceptWord("handle")) {
    Node* handler = ParseHandler();
    handler->span.begin = begin;
    return handler;
  }
  Node* parameters = Make(Kind::kParameters, begin,
                          At("<-") ? Nodes() : Nodes{ParseParameter(false)});
  Expect("<-", "write `with name <- call(...)`");
  Node* callee = ParseHeader();
  if (At("{"))
    Fail(Code::kBadForm, Peek().span,
         "the rest of the block is this call's last argument, so it takes no "
         "tail block",
         "put the call in parentheses, or drop the `with`");
  if (!At("}") && !At(TokenKind::kNewline)) FailExpected("the end of the line");
  Node* rest = Make(Kind::kLambda, begin, {parameters, ParseStatements(begin)},
                    Symbol(), 1);
  return WithArgument(callee, Make(Kind::kTrailingArgument, begin, {rest}),
                      false, begin);
}

SyntaxNode* Parser::ParseHandler() {
  int begin = Here();
  Node* effect = ParseQualifiedName("the effect to handle");
  Expect("{");
  Nodes children = ParseLines([&] { return ParseHandlerItem(); }, true);
  Expect("}");
  bool has_arm = false;
  for (const Node* item : children) {
    if (item->Is(Kind::kError)) failed_ = true;
    if (item->Is(Kind::kLet) && has_arm)
      Complain(Code::kBadForm, item->span,
               "a handler's cells come before its arms");
    has_arm = has_arm || item->Is(Kind::kHandlerArm);
  }
  if (!At("}") && !At(TokenKind::kNewline)) FailExpected("the end of the line");
  children.insert(children.begin(), {effect, ParseStatements(begin)});
  return Make(Kind::kHandle, begin, children);
}

SyntaxNode* Parser::ParseHandlerItem() {
  int begin = Here();
  if (At("var")) {
    Node* cell = ParseLet();
    if (!failed_ && (!LetSyntax(*cell).pattern.Is(Kind::kBindingPattern) ||
                     !LetSyntax(*cell).type.present()))
      Fail(Code::kBadForm, LetSyntax(*cell).pattern.span,
           "a handler's cell is one name with its type",
           "write `var name: Type = ...`");
    return cell;
  }
  Node* operation = ParseName(TokenKind::kName, "an operation");
  Node* parameters =
      Make(Kind::kParameters, begin,
           ParseList("(", ")", [&] { return ParseParameter(false); }));
  Node* continuation =
      AcceptWord("resume")
          ? ParseName(TokenKind::kName, "the continuation's name")
          : None();
  Expect("=>", "an arm is written `operation(x) => ...`");
  return Make(Kind::kHandlerArm, begin,
              {operation, continuation,
               Make(Kind::kLambda, begin, {parameters, ParseBody("an arm")})});
}

}  // namespace dawn
