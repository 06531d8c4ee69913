// Top-level declarations and their members (spec 3, 10.2).
#include <algorithm>

#include "ir-schema/syntax/views.h"
#include "passes/lib/diagnostics/hints.h"
#include "passes/parse/parser.h"

namespace dawn {

SyntaxNode* Parser::ParseModule() {
  Nodes declarations;
  for (SkipNewlines(); !At(TokenKind::kEnd); SkipNewlines()) {
    size_t start = next_;
    declarations.push_back(Recovering([&] {
      Node* declaration = ParseDeclaration();
      if (!At(TokenKind::kNewline) && !At(TokenKind::kEnd) &&
          !StartsDeclaration(next_))
        FailExpected("the end of the line");
      return declaration;
    }));
    if (next_ == start) Next();
  }
  return Make(Kind::kModule, 0, declarations);
}

SyntaxNode* Parser::ParseDeclaration() {
  int begin = Here();
  if (At("use")) return ParseUse();
  if (At("impl")) return ParseImpl();
  if (AcceptWord("test")) return ParseTest();
  Visibility visibility = ParseVisibility();
  Node* declaration = nullptr;
  if (At("fn")) {
    declaration = ParseFunction(Place::kTopLevel);
  } else if (At("type")) {
    declaration = ParseTypeDeclaration();
  } else if (At("alias")) {
    declaration = ParseAlias(Kind::kAlias);
  } else if (Peek(1).Is("type") && AcceptWord("opaque")) {
    declaration = ParseAlias(Kind::kOpaque);
  } else if (At("const")) {
    declaration = ParseConst();
  } else if (At("trait")) {
    declaration = ParseTrait();
  } else if (At("effect")) {
    declaration = ParseEffect(Kind::kEffect);
  } else if (Peek(1).Is("effect") && AcceptWord("ctl")) {
    declaration = ParseEffect(Kind::kControlEffect);
  } else {
    return FailExpected(
        "a declaration",
        At("let") || At("var")
            ? "a module has no variables: write `const NAME: Type = ...`"
            : "a module holds `use`, `fn`, `type`, `alias`, `const`, `trait`, "
              "`impl`, `effect` and `test`");
  }
  declaration->value = static_cast<int>(visibility);
  declaration->span.begin = begin;
  return declaration;
}

Visibility Parser::ParseVisibility() {
  if (!Accept("pub")) return Visibility::kPrivate;
  if (!Accept("(")) return Visibility::kPublic;
  if (!AcceptWord("pkg"))
    FailExpected("`pkg`", "the visibilities are `pub` and `pub(pkg)`");
  Expect(")");
  return Visibility::kPackage;
}

SyntaxNode* Parser::ParseUse() {
  Next();
  int begin = Here();
  if (Peek(1).kind == TokenKind::kStringOpen && AcceptWord("java"))
    return Make(Kind::kUseJava, begin, {}, ParseString()->text);
  std::string path;
  do {
    if (!At(TokenKind::kName) && !At(TokenKind::kKeyword) &&
        !At(TokenKind::kUpperName))
      return FailExpected("a module's path", "write it as `use std/list`");
    absl::StrAppend(&path, path.empty() ? "" : "/", Next().text);
  } while (Accept("/"));
  Node* use = Make(Kind::kUse, begin, {None(), None()}, Symbol(path));
  auto parse_any_name = [&] {
    return ParseName(
        At(TokenKind::kUpperName) ? TokenKind::kUpperName : TokenKind::kName,
        "a name");
  };
  if (AcceptWord("as")) {
    use->children[0] = ParseName(TokenKind::kName, "the module's alias");
  } else if (Accept(".")) {
    if (At("*"))
      FailExpected("`{`", absl::StrCat("write `use ", path,
                                       "`, or list the names in braces"));
    if (At(TokenKind::kName) || At(TokenKind::kUpperName))
      FailExpected(
          "`{`",
          path == "std"
              ? absl::StrCat("write `use std/", Peek().text, "`")
              : absl::StrCat("write `use ", path, ".{", Peek().text, "}`"));
    use->children[1] = Make(
        Kind::kUseItems, begin, ParseList("{", "}", [&] {
          Node* item = parse_any_name();
          item->kind = Kind::kUseItem;
          SetChildren(item, {AcceptWord("as") ? parse_any_name() : None()});
          return item;
        }));
  }
  return use;
}

SyntaxNode* Parser::ParseParameter(bool needs_type) {
  if (AtPatternParameter()) return FailPatternParameter();
  Node* parameter = ParseName(TokenKind::kName, "a name");
  parameter->kind = Kind::kParameter;
  if (needs_type && !At(":"))
    FailExpected("`:` and a type",
                 "a declaration states the type of each parameter and field");
  SetChildren(parameter,
              {Accept(":") ? ParseType() : None(),
               needs_type && Accept("=") ? ParseExpression() : None()});
  return parameter;
}

SyntaxNode* Parser::ParseFunction(Place place) {
  int begin = Next().span.begin;
  Nodes parts = {ParseName(TokenKind::kName, "the function's name")};
  parts.push_back(ParseGenerics());
  parts.push_back(Make(Kind::kParameters, begin, ParseList("(", ")", [&] {
                         return ParseParameter(true);
                       })));
  if (place != Place::kTopLevel && !At("->"))
    FailExpected("`->` and a result type",
                 "only a private top-level function may leave it out");
  parts.push_back(AcceptAcrossLines("->") ? ParseType() : None());
  parts.push_back(ParseRow());
  bool has_body = AcceptAcrossLines("=");
  if (!has_body && place != Place::kTrait && place != Place::kEffect)
    FailExpected("`=` and the function's body",
                 At("{")
                     ? absl::StrCat("a body follows `=`: write `",
                                    Abridged(reporter_.TextOf({begin, Here()})),
                                    " = { ... }`")
                     : "");
  if (has_body && place == Place::kTopLevel && AtExtern()) {
    parts.push_back(ParseExtern());
  } else {
    parts.push_back(has_body ? ParseBody("a function") : None());
  }
  if (failed_ && has_body && place == Place::kTopLevel) {
    // A broken body leaves the signature standing, so its callers are checked.
    failed_ = false;
    while (!At(TokenKind::kEnd) && !StartsDeclaration(next_)) Next();
    parts.back() = Make(Kind::kError, begin);
  }
  Node* function = Make(Kind::kFunction, begin, parts);
  if (!failed_) CheckFunctionForm(*function, place);
  return function;
}

bool Parser::AtExtern() const {
  return Peek().IsWord("extern") && Peek(1).IsWord("c") &&
         Peek(2).kind == TokenKind::kStringOpen;
}

SyntaxNode* Parser::ParseExtern() {
  int begin = Next().span.begin;
  Next();
  Node* symbol = ParseString();
  return Make(Kind::kExtern, begin,
              {AcceptAcrossLines("else") ? ParseExpression() : None()},
              symbol->text);
}

void Parser::CheckFunctionForm(const Node& function, Place place) {
  FunctionSyntax parts(function);
  if (place == Place::kTopLevel) return;
  for (const Node* generic : parts.generics.children) {
    // A trait's method may name its effect variables.
    if (place == Place::kTrait && generic->Is(Kind::kEffectParameter)) continue;
    Fail(Code::kBadForm, generic->span,
         "only a top-level function declares type or effect parameters",
         place == Place::kLocal ? "those of the enclosing function are in scope"
                                : "");
  }
  for (const Node* parameter : parts.parameters.children) {
    const SyntaxNode& default_value = ParameterSyntax(*parameter).default_value;
    if (place == Place::kLocal && default_value.present())
      Complain(Code::kBadDefault, default_value.span,
               "a local function's parameter cannot have a default",
               "move the function to the top level");
  }
  if (place != Place::kEffect) return;
  if (parts.row.present())
    Complain(Code::kBadForm, parts.row.span,
             "an operation has no effects of its own",
             "its effect is the one that declares it");
  if (parts.body.present())
    Complain(Code::kBadForm, parts.body.span, "an operation has no body",
             "a `with handle` arm gives it one");
}

SyntaxNode* Parser::ParseTypeDeclaration() {
  int begin = Next().span.begin;
  Nodes parts = {ParseName(TokenKind::kUpperName, "the type's name")};
  parts.push_back(ParseGenerics());
  parts.push_back(Make(Kind::kNames, begin));
  if (!Accept("="))
    FailExpected("`=`",
                 absl::StrCat("write `type ", parts[0]->text.str(),
                              " = One | Other(field: Type)`, or `type ",
                              parts[0]->text.str(), " = { field: Type }`"));
  auto parse_fields = [&](Node* name, Spelling open, Spelling close) {
    Node* constructor =
        module_.arena.New(Node{Kind::kConstructor, name->span, name->text});
    if (At(open))
      SetChildren(constructor, ParseList(open, close, [&] {
                    if (At(TokenKind::kUpperName) && !Peek(1).Is(":"))
                      return FailExpected(
                          "a field's name",
                          absl::StrCat("each field has one, as in `value: ",
                                       Peek().text, "`"));
                    return ParseParameter(true);
                  }));
    return constructor;
  };
  bool is_record = At("{");
  if (is_record) {
    parts.push_back(parse_fields(parts[0], "{", "}"));
  } else if (At("fn") || At("(") || Peek(1).Is("[")) {
    Fail(Code::kBadForm, Peek().span,
         "`type` declares constructors or a record",
         absl::StrCat("to name an existing type, write `alias ",
                      parts[0]->text.str(), " = ...`"));
  } else {
    Accept("|");
    do {
      parts.push_back(parse_fields(
          ParseName(TokenKind::kUpperName, "a constructor"), "(", ")"));
    } while (AcceptAcrossLines("|"));
  }
  if (At(TokenKind::kNewline) && Peek(1).IsWord("derive")) Next();
  if (AcceptWord("derive")) {
    Nodes traits;
    do {
      traits.push_back(ParseName(TokenKind::kUpperName, "a trait"));
    } while (Accept(","));
    SetChildren(parts[2], traits);
  }
  return Make(is_record ? Kind::kRecord : Kind::kSum, begin, parts);
}

SyntaxNode* Parser::ParseAlias(Kind kind) {
  int begin = Next().span.begin;
  Nodes parts = {ParseName(TokenKind::kUpperName, "the type's name")};
  parts.push_back(ParseGenerics());
  Expect("=");
  parts.push_back(ParseType());
  return Make(kind, begin, parts);
}

SyntaxNode* Parser::ParseConst() {
  int begin = Next().span.begin;
  Nodes parts = {ParseName(TokenKind::kUpperName, "the constant's name")};
  Expect(":", "a constant states its type");
  parts.push_back(ParseType());
  Expect("=");
  parts.push_back(ParseExpression());
  return Make(Kind::kConst, begin, parts);
}

SyntaxNode* Parser::ParseTrait() {
  int begin = Next().span.begin;
  Nodes parts = {ParseName(TokenKind::kUpperName, "the trait's name")};
  parts.push_back(ParseGenerics());
  Children generics = parts[1]->children;
  if (generics.size() != 1 || !generics[0]->Is(Kind::kTypeParameter) ||
      !generics[0]->children.empty()) {
    Fail(Code::kBadForm, parts[0]->span,
         "a trait has exactly one type parameter, with no bound",
         absl::StrCat("write `trait ", parts[0]->text.str(), "[T]`"));
  }
  parts.push_back(ParseMembers(Place::kTrait));
  return Make(Kind::kTrait, begin, parts);
}

SyntaxNode* Parser::ParseImpl() {
  int begin = Next().span.begin;
  Node* generics = ParseGenerics();
  for (const Node* generic : generics->children) {
    if (generic->Is(Kind::kEffectParameter))
      Fail(Code::kBadForm, generic->span, "an impl has no effect parameters");
  }
  Node* trait = ParseQualifiedName("a trait");
  if (At("for"))
    FailExpected("`[`", absl::StrCat("write `impl ", trait->text.str(), "[",
                                     Peek(1).text, "]`"));
  Expect("[",
         "write `impl Trait[Type]`; a type's own functions are plain ones, "
         "which `x.f()` calls");
  Node* subject = ParseType();
  Expect("]");
  return Make(Kind::kImpl, begin,
              {trait, generics, ParseMembers(Place::kImpl), subject});
}

SyntaxNode* Parser::ParseMembers(Place place) {
  int begin = Here();
  Expect("{");
  Nodes members = ParseLines(
      [&] {
        if (At("fn")) return ParseFunction(place);
        if (place != Place::kEffect && At("effect"))
          return ParseAssociatedEffect(place);
        if (place == Place::kEffect || !At("type"))
          return FailExpected(place == Place::kEffect
                                  ? "an operation"
                                  : "`fn`, `type` or `effect`");
        int member_begin = Next().span.begin;
        Node* name =
            ParseName(TokenKind::kUpperName, "the associated type's name");
        if (place == Place::kImpl) Expect("=");
        return Make(Kind::kAssociatedType, member_begin,
                    {name, place == Place::kImpl ? ParseType() : None()});
      },
      false);
  Expect("}");
  // Without all its members the declaration would only cause more errors.
  if (std::any_of(members.begin(), members.end(),
                  [](const Node* member) { return member->Is(Kind::kError); }))
    failed_ = true;
  return Make(Kind::kMembers, begin, members);
}

SyntaxNode* Parser::ParseAssociatedEffect(Place place) {
  int begin = Next().span.begin;
  Node* name = ParseName(TokenKind::kUpperName, "the associated effect's name");
  if (place == Place::kTrait && !At("="))
    return Make(Kind::kAssociatedEffect, begin, {name, None()});
  if (place == Place::kTrait &&
      Has(module_.source.edition, Feature::kNoDefaultEffects))
    Complain(Code::kBadForm, Peek().span,
             absl::StrCat("in edition ", EditionName(module_.source.edition),
                          " an associated effect has no default"));
  Expect("=");
  if (!At("!")) FailExpected("an effect, such as `!io` or `!()`");
  Node* row = ParseRow();
  if (row->children.size() > 1)
    Complain(Code::kBadForm, row->span,
             "an associated effect is at most one effect",
             "declare one member for each");
  return Make(Kind::kAssociatedEffect, begin, {name, row});
}

SyntaxNode* Parser::ParseEffect(Kind kind) {
  int begin = Next().span.begin;
  Node* name = ParseName(TokenKind::kUpperName, "the effect's name");
  if (At("["))
    Fail(Code::kBadForm, Peek().span, "an effect has no type parameters");
  Node* operations = ParseMembers(Place::kEffect);
  if (operations->children.empty())
    Complain(Code::kBadForm, name->span,
             "an effect needs at least one operation");
  return Make(kind, begin, {name, operations});
}

SyntaxNode* Parser::ParseTest() {
  int begin = Here();
  Node* title = nullptr;
  if (At(TokenKind::kStringOpen)) {
    title = ParseString();
    if (!title->Is(Kind::kString))
      Fail(Code::kBadForm, title->span, "a test's name cannot interpolate");
  } else if (At(TokenKind::kName) || At(TokenKind::kUpperName)) {
    std::string name(Next().text);
    if (Accept("."))
      absl::StrAppend(
          &name, ".",
          ParseName(TokenKind::kUpperName, "a constructor")->text.str());
    title = Make(Kind::kName, begin, {}, Symbol(name));
  } else {
    return FailExpected("the test's name");
  }
  return Make(Kind::kTest, begin, {title, ParseBlock()});
}

}  // namespace dawn
