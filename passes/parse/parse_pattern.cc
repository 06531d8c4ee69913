// Patterns (spec 5.1).
#include "passes/parse/parser.h"

namespace dawn {

SyntaxNode* Parser::ParsePattern() {
  return Nested([&] {
    Accept("|");
    int begin = Here();
    Nodes alternatives;
    do {
      alternatives.push_back(ParseSimplePattern());
    } while (AcceptAcrossLines("|"));
    return alternatives.size() == 1
               ? alternatives[0]
               : Make(Kind::kOrPattern, begin, alternatives);
  });
}

SyntaxNode* Parser::ParseSimplePattern() {
  int begin = Here();
  if (AtLiteral()) {
    Node* literal = ParseLiteral();
    return literal->Is(Kind::kInterpolation)
               ? Fail(Code::kBadForm, literal->span,
                      "a pattern cannot interpolate",
                      "bind a name, and compare it in a guard")
               : literal;
  }
  if (At("(")) {
    Nodes elements = ParseList("(", ")", [&] { return ParsePattern(); });
    if (elements.size() == 1) return elements[0];
    return Make(elements.empty() ? Kind::kUnit : Kind::kTuplePattern, begin,
                elements);
  }
  if (At("[")) {
    return Make(Kind::kListPattern, begin, ParseList("[", "]", [&] {
                  int rest_begin = Here();
                  if (!Accept("..")) return ParsePattern();
                  absl::string_view name =
                      At(TokenKind::kName) ? Next().text : "";
                  return Make(Kind::kRestPattern, rest_begin, {},
                              Symbol(name == "_" ? "" : name));
                }));
  }
  if (At(TokenKind::kUpperName) || (At(TokenKind::kName) && Peek(1).Is(".")))
    return ParseConstructorPattern();
  if (!At(TokenKind::kName))
    return FailExpected("a pattern", At(TokenKind::kKeyword)
                                         ? "a keyword cannot be a name"
                                         : "");
  absl::string_view name = Next().text;
  return name == "_" ? Make(Kind::kWildcardPattern, begin)
                     : Make(Kind::kBindingPattern, begin, {}, Symbol(name));
}

SyntaxNode* Parser::ParseConstructorPattern() {
  int begin = Here();
  Symbol name = ParseQualifiedName("a constructor")->text;
  if (At("("))
    return Make(Kind::kConstructorPattern, begin,
                ParseList("(", ")", [&] { return ParseFieldPattern(false); }),
                name, kRoundBrackets);
  if (At("{"))
    return Make(Kind::kConstructorPattern, begin,
                ParseList("{", "}", [&] { return ParseFieldPattern(true); }),
                name, kCurlyBrackets);
  return Make(Kind::kConstructorPattern, begin, {}, name, kNoBrackets);
}

SyntaxNode* Parser::ParseFieldPattern(bool in_braces) {
  int begin = Here();
  if (Accept("..")) return Make(Kind::kRestPattern, begin);
  if (!in_braces && !Peek(1).Is(":") && !Peek(1).Is("=")) return ParsePattern();
  Node* name = ParseName(TokenKind::kName, "a field's name");
  Node* pattern = Accept(":") || Accept("=")
                      ? ParsePattern()
                      : Make(Kind::kBindingPattern, begin, {}, name->text);
  return Make(Kind::kFieldPattern, begin, {name, pattern});
}

}  // namespace dawn
