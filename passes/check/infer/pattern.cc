#include "passes/check/infer/pattern.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/index/name_index.h"
#include "passes/check/infer/arguments.h"
#include "passes/check/infer/construct.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/use.h"
#include "passes/check/infer/variables.h"
#include "passes/check/names/names.h"
#include "passes/lib/base/text.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

// Each BIND of a pattern, and where it is written.
using Bindings = absl::InlinedVector<std::pair<TypedNode*, Span>, 4>;

void Renumber(TypedNode& pattern, const TypedNode& canonical) {
  if (pattern.Is(TypedKind::kBind) && pattern.text == canonical.text)
    pattern.value = canonical.value;
  for (TypedNode* child : pattern.children) Renumber(*child, canonical);
}

TypedNode* CheckPattern(Context& context, const SyntaxNode& node, Type type,
                        Bindings& bindings);

// Gives `type`, or the error type if `wanted` is not that.
Type ExpectPattern(Context& context, Type wanted, Type type, Span span) {
  if (context.solver.Matches(wanted, type)) {
    if (context.solver.Head(type)->has_error) ++context.silent_errors;
    return type;
  }
  Diagnostic& error =
      Error(context, Code::kTypeMismatch, span, "this pattern matches ",
            Show(context, wanted), ", but the value is ", Show(context, type));
  if (context.declarations.TargetOf(context.solver.Head(type)) != nullptr)
    error.hint =
        "it is opaque: in its own module, bind it to its target's type with "
        "`let` first";
  context.solver.Fits(wanted, ErrorType());
  return ErrorType();
}

TypedNode* CheckConstructorPattern(Context& context,
                                   const ConstructorPatternSyntax& node,
                                   Type type, Bindings& bindings) {
  Span name_span{
      node.span.begin,
      std::min<int>(node.span.end, node.span.begin + node.name.str().size())};
  // The constructor's type must be the value's.
  Entity entity = context.module.scope.Resolve(kValues, node.name, name_span,
                                               "constructor");
  if (entity.function != nullptr)
    Error(context, Code::kBadPattern, name_span, Quoted(node.name),
          " is a constant, and a pattern cannot name one")
        .hint =
        absl::StrCat("compare in a guard: `x if x == ", node.name.str(), "`");
  static const auto* const kBroken = new Signature{.result = ErrorType()};
  const Signature& signature =
      entity.type != nullptr ? ConstructorSignature(context, entity) : *kBroken;
  Use use = Instantiate(context, signature, name_span);
  bool is_sound = entity.type != nullptr &&
                  !ExpectPattern(context, use.arguments.Apply(signature.result),
                                 type, name_span)
                       ->Is(TypeKind::kError);
  if (is_sound && node.brackets != kNoBrackets)
    CheckBrackets(context, entity, name_span, node.brackets,
                  /*is_pattern=*/true);

  // The slots are filled as a call's are.
  Arguments fields;
  bool has_rest = false;
  for (const SyntaxNode* field : node.fields) {
    if (field->Is(SyntaxKind::kRestPattern)) {
      has_rest = true;
    } else if (field->Is(SyntaxKind::kFieldPattern)) {
      LabelledSyntax named(*field);
      fields.push_back(
          {.syntax = &named.item, .span = named.span, .name = &named.name});
    } else {
      fields.push_back({.syntax = field, .span = field->span});
    }
  }
  if (is_sound) NoteSlots(context, signature, Slots::kSomeFields, fields);
  if (is_sound && !has_rest && fields.size() < signature.parameters.size()) {
    Error(context, Code::kBadPattern, node.span, Quoted(node.name), " has ",
          Counted(signature.parameters.size(), "field"),
          ", but this pattern has ", fields.size())
        .hint = "match each of them, or end with `..` to ignore the rest";
    is_sound = false;
  }
  is_sound = is_sound && AssignSlots(context, signature, node.span, fields,
                                     Slots::kSomeFields);
  // A field with no pattern gets a wildcard.
  TypedNodes children;
  for (const Parameter& field : signature.parameters)
    children.push_back(context.build.Wildcard(use.arguments.Apply(field.type)));
  for (const Argument& field : fields) {
    TypedNode* pattern = CheckPattern(
        context, *field.syntax,
        is_sound ? children[field.slot]->type : ErrorType(), bindings);
    if (is_sound) children[field.slot] = pattern;
  }
  if (!is_sound) ++context.silent_errors;
  return context.build.Node(TypedKind::kConstructorPattern, type, children,
                            entity.tag);
}

TypedNode* CheckListPattern(Context& context, const SyntaxNode& node, Type type,
                            Bindings& bindings) {
  Type element =
      context.solver.NewType({node.span, "this list's element type"});
  Type list = ExpectPattern(context, ListType(element), type, node.span);
  TypedNode* pattern =
      context.build.Node(TypedKind::kListPattern, type, {}, -1);
  TypedNodes elements;
  for (const SyntaxNode* child : node.children) {
    bool is_rest = child->Is(SyntaxKind::kRestPattern);
    if (is_rest && pattern->value >= 0)
      Error(context, Code::kBadPattern, child->span,
            "a list pattern has at most one `..`");
    if (is_rest) pattern->value = static_cast<int64_t>(elements.size());
    elements.push_back(
        CheckPattern(context, *child, is_rest ? list : element, bindings));
  }
  context.build.SetChildren(*pattern, elements);
  return pattern;
}

TypedNode* CheckOrPattern(Context& context, const SyntaxNode& node, Type type,
                          Bindings& bindings) {
  // The first alternative says which names are bound, and to what.
  Bindings first;
  TypedNodes alternatives = {
      CheckPattern(context, *node.children.front(), type, first)};
  auto find = [](const Bindings& among, Symbol name) {
    return std::find_if(among.begin(), among.end(), [&](const auto& binding) {
      return binding.first->text == name;
    });
  };
  bindings.insert(bindings.end(), first.begin(), first.end());
  for (const SyntaxNode* alternative : node.From(1)) {
    Bindings own;
    alternatives.push_back(CheckPattern(context, *alternative, type, own));
    size_t errors_before = ErrorCount(context);
    // Each name of a later one must be among them, with the same type.
    for (const auto& [bind, span] : own) {
      auto canonical = find(first, bind->text);
      if (canonical != first.end())
        context.index.NoteLocal(
            span, *bind, NameIndex::Tail(canonical->second, bind->text.str()));
      if (canonical == first.end()) {
        if (ErrorCount(context) == errors_before)
          Error(context, Code::kBadPattern, span,
                "the first alternative does not bind ", Quoted(bind->text))
              .hint = "every alternative binds the same names";
        if (find(bindings, bind->text) == bindings.end())
          bindings.emplace_back(bind, span);
      } else if (find(own, bind->text)->first != bind) {
        Error(context, Code::kDuplicateName, span, Quoted(bind->text),
              " is already bound in this pattern");
      } else if (!context.solver.Matches(bind->type, canonical->first->type) ||
                 GainsEffectVariable(context, bind->type,
                                     canonical->first->type)) {
        Error(context, Code::kTypeMismatch, span, Quoted(bind->text), " is ",
              Show(context, bind->type), " here, but ",
              Show(context, canonical->first->type),
              " in the first alternative");
      }
    }
    // It must have them all, and they become the same locals.
    for (const auto& [canonical, span] : first) {
      if (find(own, canonical->text) == own.end() &&
          ErrorCount(context) == errors_before)
        Error(context, Code::kBadPattern, alternative->span,
              "this alternative does not bind ", Quoted(canonical->text))
            .hint = "every alternative binds the same names";
      Renumber(*alternatives.back(), *canonical);
    }
  }
  return context.build.Node(TypedKind::kOrPattern, type, alternatives);
}

TypedNode* DispatchPattern(Context& context, const SyntaxNode& node, Type type,
                           Bindings& bindings) {
  switch (node.kind) {
    case SyntaxKind::kWildcardPattern:
      return context.build.Wildcard(type);
    case SyntaxKind::kRestPattern:
    case SyntaxKind::kBindingPattern:
      return node.text.empty()
                 ? context.build.Wildcard(type)
                 : bindings
                       .emplace_back(context.build.Bind(type, node.text),
                                     node.span)
                       .first;
    case SyntaxKind::kConstructorPattern:
      return CheckConstructorPattern(context, ConstructorPatternSyntax(node),
                                     type, bindings);
    case SyntaxKind::kListPattern:
      return CheckListPattern(context, node, type, bindings);
    case SyntaxKind::kOrPattern:
      return CheckOrPattern(context, node, type, bindings);
    case SyntaxKind::kTuplePattern: {
      Types types(node.children.size());
      for (Type& element : types)
        element = context.solver.NewType({node.span, "this element's type"});
      ExpectPattern(context, TupleType(types), type, node.span);
      TypedNodes elements;
      for (int i = 0; i < types.size(); ++i)
        elements.push_back(
            CheckPattern(context, *node.children[i], types[i], bindings));
      return context.build.Node(TypedKind::kConstructorPattern, type, elements);
    }
    default: {
      TypedNode* literal = Check(context, node);
      ExpectPattern(context, literal->type, type, node.span);
      return node.Is(SyntaxKind::kUnit) ? context.build.Wildcard(type)
                                        : literal;
    }
  }
}

TypedNode* CheckPattern(Context& context, const SyntaxNode& node, Type type,
                        Bindings& bindings) {
  TypedNode* pattern = DispatchPattern(context, node, type, bindings);
  pattern->span = node.span;
  return pattern;
}

}  // namespace

TypedNode* BindPattern(Context& context, const SyntaxNode& node, Type type,
                       bool is_mutable) {
  Bindings bindings;
  size_t errors_before = ErrorCount(context);
  TypedNode* pattern = CheckPattern(context, node, type, bindings);
  for (const auto& [bind, span] : bindings)
    Declare(context, bind, span, is_mutable);
  // So that it is not also called refutable.
  return ErrorCount(context) > errors_before ? context.build.Wildcard(type)
                                             : pattern;
}

}  // namespace dawn::check
