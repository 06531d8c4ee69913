#include "passes/check/infer/arguments.h"

#include <algorithm>
#include <cstddef>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "passes/check/infer/call_hints.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/position.h"
#include "passes/check/infer/types.h"
#include "passes/lib/base/text.h"

namespace dawn::check {
namespace {

// Arguments that type themselves go first, so that the rest can lean on them.
enum Round { kSelfTyping, kFloatLiterals, kIntegerLiterals, kFunctions };

// For each slot, whether it has an argument.
using Filled = absl::InlinedVector<bool, 16>;

Round CheckingRound(const Context& context, const Argument& argument) {
  if (argument.checked != nullptr) return kSelfTyping;
  const SyntaxNode& node = WithoutParentheses(*argument.syntax);
  if (node.Is(SyntaxKind::kFloat)) return kFloatLiterals;
  if (node.Is(SyntaxKind::kInt)) return kIntegerLiterals;
  // A top-level name may be a generic function, which needs its hint as a
  // lambda does.
  bool is_global = node.Is(SyntaxKind::kValueName) &&
                   context.locals.Find(node.text) == nullptr;
  if (node.Is(SyntaxKind::kDot)) {
    DotSyntax dot(node);
    is_global = context.module.scope.IsAlias(dot.object.text) &&
                !StartsUpper(dot.name.text.str());
  }
  return node.Is(SyntaxKind::kLambda) || is_global ? kFunctions : kSelfTyping;
}

// For the usual call, which has a plain argument for each slot.
bool AssignInOrder(Arguments& arguments, size_t slot_count) {
  auto is_plain = [](const Argument& argument) {
    return argument.name == nullptr && !argument.is_trailing;
  };
  if (arguments.size() != slot_count ||
      !std::ranges::all_of(arguments, is_plain))
    return false;
  for (int slot = 0; Argument & argument : arguments) argument.slot = slot++;
  return true;
}

// Whether the argument's type has no impl for the parameter's first bound. It
// is a quick test, which says yes also for some that have one.
bool MayLackBound(const Context& context, const Signature& signature,
                  const Argument& argument) {
  Type parameter = signature.parameters[argument.slot].type;
  if (!parameter->Is(TypeKind::kParameter)) return false;
  const std::vector<Symbol>& bounds =
      signature.generics.types[parameter->index].bounds;
  Type type = Head(context, argument.checked);
  return !bounds.empty() && type->Is(TypeKind::kNamed) &&
         context.declarations.FindImpl(bounds[0], type) == nullptr;
}

// False when the whole call is wrong, and has its diagnostic.
bool FitArgument(Context& context, Use& use, Arguments& arguments,
                 Argument& argument, Slots slots) {
  SolveAssociated(context, use, /*is_last_chance=*/false);
  const Parameter& parameter = use.signature.parameters[argument.slot];
  Type expected = use.arguments.Apply(parameter.type);
  if (argument.checked == nullptr)
    argument.checked = Check(context, *argument.syntax, expected);
  bool fits = context.solver.Fits(argument.checked->type, expected);
  // What lands in the place of a `caller()` by mistake is one argument too
  // many.
  bool is_extra = !fits && argument.name == nullptr &&
                  parameter.default_kind == DefaultKind::kCaller;
  bool is_suspect =
      is_extra || (argument.slot == 0 &&
                   (!fits || MayLackBound(context, use.signature, argument)));
  if (slots == Slots::kParameters) {
    if (!fits &&
        ReportIfSwapped(context, use.signature, use.span, arguments, argument))
      return false;
    if (is_suspect &&
        ReportIfMeantForOther(context, use.signature, use.span, arguments,
                              /*takes_count=*/!is_extra))
      return false;
  }
  if (fits) return true;
  Expect(context, argument.checked, expected, argument.span,
         absl::StrCat("for ", Quoted(parameter.name), " of ",
                      Quoted(ShortName(use.signature.name)))
             .c_str());
  return true;
}

// The arguments as they are written, and then the defaults. One that is not at
// its parameter's position is wrapped in an ARGUMENT, which names that.
TypedNodes ChildrenOfCall(Context& context, const Use& use,
                          const Arguments& arguments, Slots slots) {
  const Signature& signature = use.signature;
  bool may_omit = slots == Slots::kSomeFields;
  TypedNodes children;
  Filled is_filled(signature.parameters.size());
  auto add = [&](TypedNode* value, int slot, Type type) {
    bool is_in_place = slot == children.size() && value->present() && !may_omit;
    children.push_back(is_in_place ? value
                                   : context.build.Node(TypedKind::kArgument,
                                                        type, {value}, slot));
    is_filled[slot] = true;
  };
  for (const Argument& argument : arguments)
    add(argument.checked, argument.slot, argument.checked->type);
  for (int slot = 0; slot < is_filled.size() && !may_omit; ++slot) {
    const Parameter& parameter = signature.parameters[slot];
    if (!is_filled[slot])
      add(parameter.default_kind == DefaultKind::kCaller
              ? Position(context, use.span)
              : context.build.None(),
          slot, use.arguments.Apply(parameter.type));
  }
  return children;
}

}  // namespace

Arguments ArgumentsOf(const CallSyntax& call) {
  Arguments arguments;
  for (const SyntaxNode* node : call.arguments) {
    if (node->Is(SyntaxKind::kSpread)) continue;
    Argument& argument = arguments.emplace_back(
        Argument{.syntax = node,
                 .span = node->span,
                 .is_trailing = node->Is(SyntaxKind::kTrailingArgument)});
    if (argument.is_trailing) argument.syntax = &OperandSyntax(*node).operand;
    if (node->Is(SyntaxKind::kNamedArgument)) {
      LabelledSyntax named(*node);
      argument.name = &named.name;
      argument.syntax = &named.item;
    }
  }
  return arguments;
}

void NoteSlots(Context& context, const Signature& signature, Slots slots,
               const Arguments& arguments) {
  if (!context.index.is_wanted()) return;
  for (const Argument& argument : arguments)
    context.index.NoteArgument(signature, slots != Slots::kParameters,
                               argument.span, argument.name, argument.syntax);
}

bool AssignSlots(Context& context, const Signature& signature, Span span,
                 Arguments& arguments, Slots slots) {
  const std::vector<Parameter>& parameters = signature.parameters;
  bool has_fields = slots != Slots::kParameters;
  const char* noun = has_fields ? "field" : "argument";
  const char* place = has_fields ? "field" : "parameter";
  auto callee = [&] { return Quoted(ShortName(signature.name)); };
  auto show_signature = [&] {
    return has_fields ? "" : "it is " + Quoted(Print(signature));
  };
  NoteSlots(context, signature, slots, arguments);
  if (AssignInOrder(arguments, parameters.size())) return true;
  // An argument goes to the slot that it names, a tail block to the last one,
  // and any other to the next.
  Filled is_filled(parameters.size());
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
        Error(context, Code::kBadArguments, argument.name->span, callee(),
              " has no ", place, " ", Quoted(argument.name->text))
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
        Error(context, Code::kBadArguments, argument.span,
              "after a named argument, each one must be named");
        return false;
      }
      ++next;
    }
    if (slot >= parameters.size() || (!has_named && is_filled[slot])) {
      Error(context, Code::kBadArguments, span, callee(), " takes ",
            Counted(parameters.size(), noun), ", but is given ",
            arguments.size())
          .hint = show_signature();
      return false;
    }
    if (is_filled[slot]) {
      Error(context, Code::kBadArguments, argument.span, "the ", place, " ",
            Quoted(parameters[slot].name), " is given twice")
          .hint = argument.is_trailing ? "a tail block fills the last one" : "";
      return false;
    }
    is_filled[slot] = true;
    argument.slot = static_cast<int>(slot);
  }
  // A slot that is still empty needs a default.
  if (slots == Slots::kSomeFields) return true;
  std::vector<std::string> missing;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!is_filled[i] && parameters[i].default_kind == DefaultKind::kNone)
      missing.push_back(Quoted(parameters[i].name));
  }
  if (!missing.empty())
    Error(context, Code::kBadArguments, span, "this ",
          has_fields ? "" : "call of ", callee(), " lacks the ", noun,
          missing.size() > 1 ? "s " : " ", absl::StrJoin(missing, ", "))
        .hint = show_signature();
  return missing.empty();
}

TypedNodes CheckArguments(Context& context, Use& use, Arguments& arguments,
                          Type hint, Slots slots) {
  const Signature& signature = use.signature;
  auto give_up = [&] {
    for (Type& type : use.arguments.types) {
      context.solver.Fits(type, ErrorType());
      type = ErrorType();
    }
    Abandon(context, arguments);
    FinishUse(context, use);
    return TypedNodes();
  };
  if (slots == Slots::kParameters &&
      arguments.size() != signature.parameters.size() &&
      !TakesCount(signature, arguments.size()) &&
      ReportIfMeantForOther(context, signature, use.span, arguments,
                            /*takes_count=*/false))
    return give_up();
  if (!AssignSlots(context, signature, use.span, arguments, slots))
    return give_up();

  bool has_associated = use.is_waiting();
  // Learn from the expected result first, and then from the arguments, in
  // rounds.
  if (hint != nullptr)
    context.solver.Hint(use.arguments.Apply(signature.result), hint);
  for (int round = 0, left = arguments.size(); left > 0; ++round) {
    for (Argument& argument : arguments) {
      if (round == 0) argument.round = CheckingRound(context, argument);
      if (argument.round != round) continue;
      if (!FitArgument(context, use, arguments, argument, slots))
        return give_up();
      --left;
    }
  }

  // An argument that was checked before its associated type was known is
  // checked again.
  SolveAssociated(context, use, /*is_last_chance=*/true);
  if (has_associated) {
    for (const Argument& argument : arguments)
      Expect(context, argument.checked,
             use.arguments.Apply(signature.parameters[argument.slot].type),
             argument.span, "as this argument");
  }
  FinishUse(context, use);
  return ChildrenOfCall(context, use, arguments, slots);
}

TypedNode* Abandon(Context& context, Arguments& arguments) {
  for (Argument& argument : arguments) {
    if (argument.checked == nullptr)
      argument.checked = Check(context, *argument.syntax, ErrorType());
    context.solver.Fits(argument.checked->type, ErrorType());
  }
  return Broken(context);
}

}  // namespace dawn::check
