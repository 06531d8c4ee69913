// Fits arguments to parameters or fields, and infers generic arguments.
#include <algorithm>

#include "absl/strings/str_join.h"
#include "passes/check/infer/context.h"
#include "passes/lib/base/text.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

// Arguments that type themselves go first, so that the rest can lean on them.
enum Round {
  kSelfTyping,
  kFloatLiterals,
  kIntegerLiterals,
  kFunctions,
  kRoundCount
};

}  // namespace

BodyChecker::Arguments BodyChecker::ArgumentsOf(Syntax call) {
  Arguments arguments;
  for (const SyntaxNode* node : call.From(1)) {
    if (node->Is(SyntaxKind::kSpread)) continue;
    Argument& argument = arguments.emplace_back(
        Argument{.syntax = node,
                 .span = node->span,
                 .is_trailing = node->Is(SyntaxKind::kTrailingArgument)});
    if (node->Is(SyntaxKind::kNamedArgument)) argument.name = node->children[0];
    if (argument.name != nullptr || argument.is_trailing)
      argument.syntax = node->children.back();
  }
  return arguments;
}

BodyChecker::Use BodyChecker::Instantiate(const Signature& signature,
                                          Span span) {
  Use use{signature, span};
  for (const Generic& generic : signature.generics.types) {
    if (generic.is_associated())
      use.waiting_types.push_back(static_cast<int>(use.arguments.types.size()));
    use.arguments.types.push_back(
        solver_.NewType({span, "a type argument of", signature.name}));
  }
  for (const Generic& generic : signature.generics.effects) {
    if (generic.is_associated())
      use.waiting_effects.push_back(
          static_cast<int>(use.arguments.rows.size()));
    use.arguments.rows.push_back(solver_.NewRow());
  }
  return use;
}

void BodyChecker::SolveAssociated(Use& use, bool is_last_chance) {
  const Generics& generics = use.signature.generics;
  auto subject_of = [&](const Generic& generic) -> Type {
    Type subject = use.arguments.types[generic.subject];
    if (is_last_chance)
      KnownType(build_.Wildcard(subject), use.span,
                "choosing an impl of " + Quoted(ShortName(generic.trait)));
    return solver_.Head(subject)->Is(TypeKind::kUnknown)
               ? nullptr
               : solver_.Resolve(subject);
  };
  std::erase_if(use.waiting_types, [&](int index) {
    const Generic& generic = generics.types[index];
    Type subject = subject_of(generic);
    if (subject == nullptr) return false;
    Type type = declarations_.AssociatedType(generic.trait, generic.member,
                                             subject, generics_);
    // What was hinted before the subject was known has no say.
    solver_.Fits(type, use.arguments.types[index]);
    solver_.DefaultToNever(use.arguments.types[index]);
    use.arguments.types[index] = type;
    return true;
  });
  std::erase_if(use.waiting_effects, [&](int index) {
    const Generic& generic = generics.effects[index];
    Type subject = subject_of(generic);
    if (subject == nullptr) return false;
    solver_.Close(use.arguments.rows[index]);
    use.arguments.rows[index] = declarations_.AssociatedEffect(
        generic.trait, generic.member, subject, generics_);
    return true;
  });
}

void BodyChecker::FinishUse(Use& use) {
  SolveAssociated(use, true);
  for (const Row& row : use.arguments.rows) solver_.Close(row);
  for (int i = 0; i < use.arguments.types.size(); ++i) {
    for (Symbol bound : use.signature.generics.types[i].bounds)
      Require(bound, use.arguments.types[i], use.span,
              Quoted(ShortName(use.signature.name)));
  }
  if (use.signature.name == std_names::kWithMem)
    memory_scopes_.emplace_back(use.arguments.types[0], use.span);
  if (use.signature.name == std_names::kToString)
    PreferDisplay(use.arguments.types[0], use.span);
}

bool BodyChecker::AssignSlots(const Signature& signature, Span span,
                              Arguments& arguments, absl::string_view noun,
                              bool may_omit) {
  const std::vector<Parameter>& parameters = signature.parameters;
  absl::string_view place = noun == "field" ? "field" : "parameter";
  auto callee = [&] { return Quoted(ShortName(signature.name)); };
  auto show_signature = [&] {
    return noun == "field" ? "" : "it is " + Quoted(Print(signature));
  };
  NoteSlots(signature, noun == "field", arguments);
  std::vector<bool> is_filled(parameters.size());
  size_t next = 0;
  bool has_named = false;
  for (Argument& argument : arguments) {
    size_t slot = argument.is_trailing ? parameters.size() - 1 : next;
    if (argument.name != nullptr) {
      has_named = true;
      slot = std::find_if(parameters.begin(), parameters.end(),
                          [&](const Parameter& parameter) {
                            return parameter.name == argument.name->text;
                          }) -
             parameters.begin();
      if (slot == parameters.size()) {
        Error(Code::kBadArguments, argument.name->span, callee(), " has no ",
              place, " ", Quoted(argument.name->text))
            .hint =
            parameters.empty()
                ? ""
                : "it has " + absl::StrJoin(parameters, ", ",
                                            [](std::string* out,
                                               const Parameter& parameter) {
                                              *out += Quoted(parameter.name);
                                            });
        return false;
      }
    } else if (!argument.is_trailing) {
      if (has_named) {
        Error(Code::kBadArguments, argument.span,
              "after a named argument, each one must be named");
        return false;
      }
      ++next;
    }
    if (slot >= parameters.size() || (!has_named && is_filled[slot])) {
      Error(Code::kBadArguments, span, callee(), " takes ",
            Counted(parameters.size(), noun), ", but is given ",
            arguments.size())
          .hint = show_signature();
      return false;
    }
    if (is_filled[slot]) {
      Error(Code::kBadArguments, argument.span, "the ", place, " ",
            Quoted(parameters[slot].name), " is given twice")
          .hint = argument.is_trailing ? "a tail block fills the last one" : "";
      return false;
    }
    is_filled[slot] = true;
    argument.slot = static_cast<int>(slot);
  }
  std::vector<std::string> missing;
  for (size_t i = 0; i < parameters.size() && !may_omit; ++i) {
    if (!is_filled[i] && parameters[i].default_kind == DefaultKind::kNone)
      missing.push_back(Quoted(parameters[i].name));
  }
  if (!missing.empty())
    Error(Code::kBadArguments, span, "this ", noun == "field" ? "" : "call of ",
          callee(), " lacks the ", noun, missing.size() > 1 ? "s " : " ",
          absl::StrJoin(missing, ", "))
        .hint = show_signature();
  return missing.empty();
}

int BodyChecker::CheckingRound(const Argument& argument) {
  if (argument.checked != nullptr) return kSelfTyping;
  const SyntaxNode* node = argument.syntax;
  while (node->Is(SyntaxKind::kParentheses)) node = &(*node)[0];
  if (node->Is(SyntaxKind::kFloat)) return kFloatLiterals;
  if (node->Is(SyntaxKind::kInt)) return kIntegerLiterals;
  bool is_global =
      (node->Is(SyntaxKind::kValueName) && FindLocal(node->text) == nullptr) ||
      (node->Is(SyntaxKind::kDot) && module_.scope().IsAlias((*node)[0].text) &&
       !StartsUpper((*node)[1].text.str()));
  return node->Is(SyntaxKind::kLambda) || is_global ? kFunctions : kSelfTyping;
}

TypedNodes BodyChecker::CheckArguments(Use& use, Arguments& arguments,
                                       Type hint, absl::string_view noun,
                                       bool may_omit) {
  const Signature& signature = use.signature;
  if (!AssignSlots(signature, use.span, arguments, noun, may_omit)) {
    for (Type type : use.arguments.types) solver_.Fits(type, ErrorType());
    Abandon(arguments);
    FinishUse(use);
    return {};
  }
  solver_.Hint(use.arguments.Apply(signature.result), hint);
  for (int round = 0; round < kRoundCount; ++round) {
    for (Argument& argument : arguments) {
      if (CheckingRound(argument) != round ||
          std::exchange(argument.is_fitted, true))
        continue;
      SolveAssociated(use, false);
      const Parameter& parameter = signature.parameters[argument.slot];
      Type expected = use.arguments.Apply(parameter.type);
      if (argument.checked == nullptr)
        argument.checked = Check(*argument.syntax, expected);
      if (!solver_.Fits(argument.checked->type, expected))
        Expect(argument.checked, expected, argument.span,
               absl::StrCat("for ", Quoted(parameter.name), " of ",
                            Quoted(ShortName(signature.name))));
    }
  }
  // An argument that was checked before its associated type was known is
  // checked again.
  SolveAssociated(use, true);
  bool has_associated =
      std::any_of(
          signature.generics.types.begin(), signature.generics.types.end(),
          [](const Generic& generic) { return generic.is_associated(); }) ||
      std::any_of(
          signature.generics.effects.begin(), signature.generics.effects.end(),
          [](const Generic& generic) { return generic.is_associated(); });
  for (const Argument& argument : arguments) {
    if (has_associated)
      Expect(argument.checked,
             use.arguments.Apply(signature.parameters[argument.slot].type),
             argument.span, "as this argument");
  }
  FinishUse(use);

  TypedNodes children;
  std::vector<bool> is_filled(signature.parameters.size());
  auto add = [&](Node* value, int slot, Type type) {
    bool is_in_place = slot == children.size() && value->present() && !may_omit;
    children.push_back(
        is_in_place ? value
                    : build_.Node(TypedKind::kArgument, type, {value}, slot));
    is_filled[slot] = true;
  };
  for (const Argument& argument : arguments)
    add(argument.checked, argument.slot, argument.checked->type);
  for (int slot = 0; slot < is_filled.size() && !may_omit; ++slot) {
    const Parameter& parameter = signature.parameters[slot];
    if (!is_filled[slot])
      add(parameter.default_kind == DefaultKind::kCaller ? Position(use.span)
                                                         : build_.None(),
          slot, use.arguments.Apply(parameter.type));
  }
  return children;
}

TypedNode* BodyChecker::Abandon(Arguments& arguments) {
  for (Argument& argument : arguments) {
    if (argument.checked == nullptr)
      argument.checked = Check(*argument.syntax, ErrorType());
    solver_.Fits(argument.checked->type, ErrorType());
  }
  return Broken();
}

}  // namespace dawn
