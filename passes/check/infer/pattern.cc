// `match` and patterns (spec 5).
#include <algorithm>

#include "absl/strings/str_join.h"
#include "passes/check/exhaustiveness/exhaustiveness.h"
#include "passes/check/infer/context.h"
#include "passes/lib/base/text.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

void Renumber(TypedNode& pattern, const TypedNode& canonical) {
  if (pattern.Is(TypedKind::kBind) && pattern.text == canonical.text)
    pattern.value = canonical.value;
  for (TypedNode* child : pattern.children) Renumber(*child, canonical);
}

}  // namespace

TypedNode* BodyChecker::CheckMatch(Syntax node, Type hint) {
  TypedNodes children = {Check(node[0])};
  Type type = children[0]->type;
  bool never_matches = Head(children[0]) == NeverType();
  if (Head(children[0])->Is(TypeKind::kFunction))
    Error(Code::kBadPattern, node[0].span, "a function cannot be matched")
        .hint = "call it, and match the result";
  Join join{hint, "arm"};
  bool has_sound_patterns = true;
  for (const SyntaxNode* arm : node.From(1)) {
    if (arm->Is(SyntaxKind::kError)) {
      has_sound_patterns = false;
      AddTo(join, Check(*arm)->type, arm->span);
      continue;
    }
    size_t outer = OpenScope();
    size_t errors_before = error_count();
    Node* pattern = BindPattern((*arm)[0], never_matches ? ErrorType() : type);
    has_sound_patterns = has_sound_patterns && error_count() == errors_before;
    Node* guard = (*arm)[1].present()
                      ? CheckAs((*arm)[1], BoolType(), "as a guard")
                      : build_.None();
    Node* body = Check((*arm)[2], HintFor(join));
    CloseScope(outer);
    AddTo(join, body->type, (*arm)[2].span);
    children.push_back(
        build_.Node(TypedKind::kArm, body->type, {pattern, guard, body}));
  }
  if (never_matches) return children[0];
  Node* match = build_.Node(TypedKind::kMatch, join.type, children);
  if (has_sound_patterns)
    matches_.push_back(
        {match, {node.span.begin, node[0].span.end}, nullptr, node.span.end});
  return match;
}

void BodyChecker::RequireIrrefutable(Node* pattern, Span span,
                                     const char* keyword) {
  if (pattern->Is(TypedKind::kBind) || pattern->Is(TypedKind::kWildcard))
    return;
  matches_.push_back({build_.Node(TypedKind::kMatch, UnitType(),
                                  {build_.Wildcard(pattern->type),
                                   build_.Arm(pattern, build_.Unit())}),
                      span, keyword});
}

void BodyChecker::CheckExhaustive(const PendingMatch& pending) {
  Type type = solver_.Resolve((*pending.match)[0]->type);
  TypedNodes patterns;
  for (Node* arm : std::span(pending.match->children).subspan(1)) {
    ResolveTypes(*(*arm)[0]);
    if (!(*arm)[1]->present()) patterns.push_back((*arm)[0]);
  }
  Coverage coverage = FindUncovered(declarations_, type, patterns);
  if (coverage.is_too_complex) {
    Error(Code::kTooComplex, pending.span,
          "pattern analysis exceeded its complexity budget")
        .hint =
        "simplify the nested alternatives, or split this into smaller matches";
  } else if (!coverage.missing.empty()) {
    std::string examples =
        absl::StrJoin(coverage.missing, ", ",
                      [](std::string* out, const std::string& example) {
                        *out += Quoted(example);
                      });
    if (pending.keyword != nullptr) {
      Error(Code::kNotExhaustive, pending.span, "a `", pending.keyword,
            "` pattern must match every value, and this one misses ", examples)
          .hint = "use `match`";
    } else {
      NoteMissingArms({pending.span.begin, pending.end}, type, patterns);
      Error(Code::kNotExhaustive, pending.span, "this `match` has no arm for ",
            examples)
          .hint = patterns.size() + 1 < pending.match->children.size()
                      ? "an arm with a guard does not count: add one without"
                      : "add the missing arms, or a last `_ ->`";
    }
  }
}

TypedNode* BodyChecker::BindPattern(Syntax node, Type type, bool is_mutable) {
  Bindings bindings;
  size_t errors_before = error_count();
  Node* pattern = CheckPattern(node, type, bindings);
  for (const auto& [bind, span] : bindings) Declare(bind, span, is_mutable);
  // So that it is not also called refutable.
  return error_count() > errors_before ? build_.Wildcard(type) : pattern;
}

Type BodyChecker::ExpectPattern(Type wanted, Type type, Span span) {
  if (solver_.Matches(wanted, type)) {
    if (solver_.Head(type)->has_error) ++silent_errors_;
    return type;
  }
  Diagnostic& error = Error(Code::kTypeMismatch, span, "this pattern matches ",
                            Show(wanted), ", but the value is ", Show(type));
  if (declarations_.TargetOf(solver_.Head(type)) != nullptr)
    error.hint =
        "it is opaque: in its own module, bind it to its target's type with "
        "`let` first";
  solver_.Fits(wanted, ErrorType());
  return ErrorType();
}

TypedNode* BodyChecker::CheckPattern(Syntax node, Type type,
                                     Bindings& bindings) {
  switch (node.kind) {
    case SyntaxKind::kWildcardPattern:
      return build_.Wildcard(type);
    case SyntaxKind::kRestPattern:
    case SyntaxKind::kBindingPattern:
      return node.text.empty()
                 ? build_.Wildcard(type)
                 : bindings
                       .emplace_back(build_.Bind(type, node.text), node.span)
                       .first;
    case SyntaxKind::kConstructorPattern:
      return CheckConstructorPattern(node, type, bindings);
    case SyntaxKind::kListPattern:
      return CheckListPattern(node, type, bindings);
    case SyntaxKind::kOrPattern:
      return CheckOrPattern(node, type, bindings);
    case SyntaxKind::kTuplePattern: {
      std::vector<Type> types(node.children.size());
      for (Type& element : types)
        element = solver_.NewType({node.span, "this element's type"});
      ExpectPattern(TupleType(types), type, node.span);
      TypedNodes elements;
      for (int i = 0; i < types.size(); ++i)
        elements.push_back(CheckPattern(node[i], types[i], bindings));
      return build_.Node(TypedKind::kConstructorPattern, type, elements);
    }
    default: {
      Node* literal = Check(node);
      ExpectPattern(literal->type, type, node.span);
      return node.Is(SyntaxKind::kUnit) ? build_.Wildcard(type) : literal;
    }
  }
}

TypedNode* BodyChecker::CheckConstructorPattern(Syntax node, Type type,
                                                Bindings& bindings) {
  Span name_span{
      node.span.begin,
      std::min<int>(node.span.end, node.span.begin + node.text.str().size())};
  Entity entity = module_.scope().Resolve(kValues, node.text.str(), name_span,
                                          "constructor");
  if (entity.function != nullptr)
    Error(Code::kBadPattern, name_span, Quoted(node.text),
          " is a constant, and a pattern cannot name one")
        .hint =
        absl::StrCat("compare in a guard: `x if x == ", node.text.str(), "`");
  Signature signature = entity.type != nullptr
                            ? ConstructorSignature(entity)
                            : Signature{.result = ErrorType()};
  Use use = Instantiate(signature, name_span);
  bool is_sound =
      entity.type != nullptr &&
      !ExpectPattern(use.arguments.Apply(signature.result), type, name_span)
           ->Is(TypeKind::kError);
  if (is_sound && node.value != kNoBrackets)
    CheckBrackets(entity, name_span, node.value == kCurlyBrackets, true);

  // The slots are filled as a call's are.
  Arguments fields;
  bool has_rest = false;
  for (const SyntaxNode* field : node.children) {
    has_rest = has_rest || field->Is(SyntaxKind::kRestPattern);
    bool is_named = field->Is(SyntaxKind::kFieldPattern);
    if (!field->Is(SyntaxKind::kRestPattern))
      fields.push_back({.syntax = is_named ? field->children[1] : field,
                        .span = field->span,
                        .name = is_named ? field->children[0] : nullptr});
  }
  if (is_sound) NoteSlots(signature, true, fields);
  if (is_sound && !has_rest && fields.size() < signature.parameters.size()) {
    Error(Code::kBadPattern, node.span, Quoted(node.text), " has ",
          Counted(signature.parameters.size(), "field"),
          ", but this pattern has ", fields.size())
        .hint = "match each of them, or end with `..` to ignore the rest";
    is_sound = false;
  }
  is_sound =
      is_sound && AssignSlots(signature, node.span, fields, "field", true);
  TypedNodes children;
  for (const Parameter& field : signature.parameters)
    children.push_back(build_.Wildcard(use.arguments.Apply(field.type)));
  for (const Argument& field : fields) {
    Node* pattern = CheckPattern(
        *field.syntax, is_sound ? children[field.slot]->type : ErrorType(),
        bindings);
    if (is_sound) children[field.slot] = pattern;
  }
  if (!is_sound) ++silent_errors_;
  return build_.Node(TypedKind::kConstructorPattern, type, children,
                     entity.tag);
}

TypedNode* BodyChecker::CheckListPattern(Syntax node, Type type,
                                         Bindings& bindings) {
  Type element = solver_.NewType({node.span, "this list's element type"});
  Type list = ExpectPattern(std_names::ListOf(element), type, node.span);
  Node* pattern = build_.Node(TypedKind::kListPattern, type, {}, -1);
  for (const SyntaxNode* child : node.children) {
    bool is_rest = child->Is(SyntaxKind::kRestPattern);
    if (is_rest && pattern->value >= 0)
      Error(Code::kBadPattern, child->span,
            "a list pattern has at most one `..`");
    if (is_rest)
      pattern->value = static_cast<int64_t>(pattern->children.size());
    pattern->children.push_back(
        CheckPattern(*child, is_rest ? list : element, bindings));
  }
  return pattern;
}

TypedNode* BodyChecker::CheckOrPattern(Syntax node, Type type,
                                       Bindings& bindings) {
  Bindings first;
  TypedNodes alternatives = {CheckPattern(node[0], type, first)};
  auto find = [](const Bindings& among, Symbol name) {
    return std::find_if(among.begin(), among.end(), [&](const auto& binding) {
      return binding.first->text == name;
    });
  };
  bindings.insert(bindings.end(), first.begin(), first.end());
  for (const SyntaxNode* alternative : node.From(1)) {
    Bindings own;
    alternatives.push_back(CheckPattern(*alternative, type, own));
    size_t errors_before = error_count();
    for (const auto& [bind, span] : own) {
      auto canonical = find(first, bind->text);
      if (canonical != first.end())
        NoteLocal(span, {.bind = bind,
                         .binder = NameIndex::Tail(canonical->second,
                                                   bind->text.str())});
      if (canonical == first.end()) {
        if (error_count() == errors_before)
          Error(Code::kBadPattern, span, "the first alternative does not bind ",
                Quoted(bind->text))
              .hint = "every alternative binds the same names";
        if (find(bindings, bind->text) == bindings.end())
          bindings.emplace_back(bind, span);
      } else if (find(own, bind->text)->first != bind) {
        Error(Code::kDuplicateName, span, Quoted(bind->text),
              " is already bound in this pattern");
      } else if (!solver_.Matches(bind->type, canonical->first->type) ||
                 GainsEffectVariable(bind->type, canonical->first->type)) {
        Error(Code::kTypeMismatch, span, Quoted(bind->text), " is ",
              Show(bind->type), " here, but ", Show(canonical->first->type),
              " in the first alternative");
      }
    }
    for (const auto& [canonical, span] : first) {
      if (find(own, canonical->text) == own.end() &&
          error_count() == errors_before)
        Error(Code::kBadPattern, alternative->span,
              "this alternative does not bind ", Quoted(canonical->text))
            .hint = "every alternative binds the same names";
      Renumber(*alternatives.back(), *canonical);
    }
  }
  return build_.Node(TypedKind::kOrPattern, type, alternatives);
}

}  // namespace dawn
