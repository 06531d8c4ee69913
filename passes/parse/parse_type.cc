// Types, effect rows and generic parameters (spec 2, 6).
#include <algorithm>

#include "passes/parse/parser.h"

namespace dawn {

SyntaxNode* Parser::ParseGenerics() {
  int begin = Here();
  if (!At("[")) return Make(Kind::kGenerics, begin);
  std::vector<Symbol> effects;
  Nodes generics = ParseList("[", "]", [&] {
    if (Accept("!")) {
      Node* effect = ParseName(TokenKind::kName, "an effect variable");
      effect->kind = Kind::kEffectParameter;
      if (effect->text == "io")
        Fail(Code::kReservedName, effect->span,
             "`io` is an effect, so it cannot name an effect variable");
      if (std::find(effects.begin(), effects.end(), effect->text) !=
          effects.end())
        Fail(Code::kDuplicateName, effect->span,
             "this effect variable is declared twice");
      if (At(":"))
        Fail(Code::kBadForm, Peek().span, "an effect variable has no bounds");
      effects.push_back(effect->text);
      return effect;
    }
    Node* type = ParseName(TokenKind::kUpperName, "a type parameter");
    type->kind = Kind::kTypeParameter;
    if (Accept(":")) {
      Nodes bounds;
      do {
        bounds.push_back(ParseQualifiedName("a trait"));
      } while (Accept("+"));
      SetChildren(type, bounds);
    }
    return type;
  });
  Node* node = Make(Kind::kGenerics, begin, generics);
  if (generics.empty())
    Complain(Code::kBadForm, node->span, "these brackets are empty",
             "leave them out");
  return node;
}

SyntaxNode* Parser::ParseType() {
  return Nested([&] {
    int begin = Here();
    if (At("fn")) return ParseFunctionType();
    if (At("(")) {
      Nodes elements = ParseList("(", ")", [&] { return ParseType(); });
      if (elements.size() == 1 && !failed_ && !tokens_[next_ - 2].Is(","))
        return elements[0];
      Node* tuple = Make(Kind::kTupleType, begin, elements);
      if (elements.size() < 2)
        Fail(Code::kBadForm, tuple->span,
             "a tuple type has at least two elements",
             elements.empty() ? "the type of `()` is `Unit`"
                              : "remove the comma");
      return tuple;
    }
    Symbol name = ParseQualifiedName("a type")->text;
    if (Accept("."))
      name = Qualify(
          name,
          ParseName(TokenKind::kUpperName, "an associated type")->text.str());
    if (!At("[")) return Make(Kind::kNamedType, begin, {}, name);
    Nodes arguments =
        ParseList("[", "]", [&] { return At("!") ? ParseRow() : ParseType(); });
    Node* type = Make(Kind::kNamedType, begin, arguments, name);
    if (arguments.empty())
      Fail(Code::kBadForm, type->span, "these brackets hold no type arguments",
           absl::StrCat("a list of them is `List[", name.str(), "]`"));
    return type;
  });
}

SyntaxNode* Parser::ParseFunctionType() {
  int begin = Next().span.begin;
  Nodes parts = ParseList("(", ")", [&] { return ParseType(); });
  Expect("->", "a function type states its result, as in `fn(Int) -> Unit`");
  parts.push_back(ParseType());
  parts.push_back(ParseRow());
  return Make(Kind::kFunctionType, begin, parts);
}

SyntaxNode* Parser::ParseRow() {
  int begin = Here();
  if (!At("!")) return None();
  Nodes atoms;
  while (Accept("!")) {
    if (!Accept("(")) {
      atoms.push_back(ParseEffectAtom());
    } else if (!Accept(")")) {
      do {
        atoms.push_back(ParseEffectAtom());
      } while (Accept("|"));
      Expect(")");
    }
  }
  return Make(Kind::kRow, begin, atoms);
}

SyntaxNode* Parser::ParseEffectAtom() {
  int begin = Here();
  if (!At(TokenKind::kName) && !At(TokenKind::kUpperName))
    return FailExpected("an effect");
  Symbol name(Next().text);
  if (Accept("."))
    name = Qualify(name,
                   ParseName(TokenKind::kUpperName, "an effect")->text.str());
  return Make(Kind::kName, begin, {}, name);
}

}  // namespace dawn
