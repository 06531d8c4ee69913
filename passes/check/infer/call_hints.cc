#include "passes/check/infer/call_hints.h"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/std_table.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/declare/speller.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/foreign_methods.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/base/text.h"
#include "passes/lib/diagnostics/hints.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

constexpr char kTakeTheValueOut[] =
    "take the value out first, with `match`, `?` or `unwrap_or`";

// Whether some use of `function` takes a value of `actual` for `parameter`.
// Unlike the solver, it learns nothing.
bool Takes(const Context& context, const Signature& function, Type parameter,
           Type actual) {
  if (actual->Is(TypeKind::kUnknown)) return true;
  if (parameter->Is(TypeKind::kParameter))
    return absl::c_all_of(
        function.generics.types[parameter->index].bounds, [&](Symbol trait) {
          return HasImpl(context.module, trait, actual, context.generics);
        });
  return parameter->kind == actual->kind && parameter->name == actual->name &&
         absl::c_equal(parameter->arguments, actual->arguments,
                       [&](Type one, Type other) {
                         return Takes(context, function, one, other);
                       });
}

bool IsLambda(const Argument& argument) {
  return argument.syntax != nullptr &&
         WithoutParentheses(*argument.syntax).Is(SyntaxKind::kLambda);
}

// As far as its text tells.
bool MayFit(const Argument& argument, const Parameter& parameter) {
  if (argument.name != nullptr || argument.is_trailing ||
      argument.syntax == nullptr)
    return true;
  if (parameter.default_kind == DefaultKind::kCaller) return false;
  if (parameter.type->Is(TypeKind::kParameter)) return true;
  bool is_literal = argument.syntax->Is(SyntaxKind::kInt) ||
                    argument.syntax->Is(SyntaxKind::kString);
  return parameter.type->Is(TypeKind::kFunction) ? !is_literal
                                                 : !IsLambda(argument);
}

// Null for a lambda, which needs a hint, and where there is an error.
Type TypeOf(Context& context, Argument& argument) {
  if (IsLambda(argument)) return nullptr;
  if (argument.checked == nullptr)
    argument.checked = Check(context, *argument.syntax);
  Type type = context.solver.Resolve(argument.checked->type);
  return type->has_error || type->Is(TypeKind::kUnknown) ? nullptr : type;
}

Type TypeOfFirst(Context& context, Arguments& arguments) {
  return arguments.empty() || arguments[0].name != nullptr
             ? nullptr
             : TypeOf(context, arguments[0]);
}

std::string TextOf(const Context& context, const Argument& argument) {
  return Abridged(context.module.reporter.TextOf(argument.span));
}

std::string CallText(const Context& context, absl::string_view callee,
                     const Arguments& arguments) {
  std::vector<std::string> inside;
  std::string tail;
  for (const Argument& argument : arguments) {
    if (!argument.is_trailing) {
      inside.push_back(TextOf(context, argument));
    } else if (!LambdaSyntax(*argument.syntax).is_with_rest) {
      tail = " " + TextOf(context, argument);
    }
  }
  return absl::StrCat(callee, "(", absl::StrJoin(inside, ", "), ")", tail);
}

// At the name after the dot, as a chain of calls may have many lines.
Span PlaceOf(const Arguments& arguments, Span call) {
  return arguments[0].method != nullptr ? arguments[0].method->span : call;
}

// Looks for a function that takes the arguments of one call.
class Search {
 public:
  // `named` is the module that the call names, if it names one.
  Search(Context& context, Arguments& arguments, Symbol named = Symbol())
      : context_(context),
        scope_(context.module.scope),
        arguments_(arguments),
        first_(TypeOfFirst(context, arguments)),
        named_(named) {
    if (first_ == nullptr) return;
    bool is_declared = first_->Is(TypeKind::kNamed);
    if (!is_declared) {
      std_type_ = Print(first_, context.generics);
    } else if (BelongsToStd(first_->name)) {
      std_type_ = std::string(ShortName(first_->name));
    }
    home_ = is_declared && !IsInternalToStd(first_->name)
                ? ModuleOf(first_->name)
                : StdModuleFor(std_type_);
    if (!scope_.PathTo(home_)) home_ = Symbol();
  }

  // Where a function is, from the likeliest place on.
  enum Distance { kInScope, kNamed, kHome, kOutsideStd, kInStd, kGeneric };

  struct Found {
    Distance distance;
    Symbol module;
    Symbol name;
  };

  std::optional<Found> Find(Symbol name, Distance furthest) {
    if (Fits(scope_.Find(kValues, name)))
      return Found{kInScope, Symbol(), name};
    std::optional<Found> best;
    for (Symbol module : scope_.ModulesWith(kValues, name)) {
      const Entity* entity = scope_.Exported(module, kValues, name);
      if (!Fits(entity)) continue;
      Distance distance = DistanceTo(module, *entity->function);
      if (distance <= furthest && (!best || distance < best->distance))
        best = {distance, module, name};
    }
    return best;
  }

  // A function that is `name` by another name.
  std::optional<Found> FindSynonym(Symbol name) {
    for (const std::string& synonym : SynonymsOf(name.str())) {
      if (std::optional<Found> found = Find(Symbol(synonym), kInStd))
        return found;
    }
    return std::nullopt;
  }

  std::string Write(const Found& found) const {
    Speller speller(scope_);
    std::string callee = found.module.empty()
                             ? found.name.str()
                             : speller.Member(found.module, found.name.str());
    return speller.Write(CallText(context_, callee, arguments_));
  }

  // The whole hint, or nothing. `import_at` is where the name is written, if to
  // import it would mend the call too.
  std::string Advise(Symbol name, std::optional<Span> import_at) {
    std::string idiom = WriteIdiom(name);
    std::optional<Found> found = Find(name, kOutsideStd);
    if (!found && !idiom.empty()) return idiom;
    if (!found) found = FindSynonym(name);
    if (!found) found = Find(name, kGeneric);
    if (!found) return "";
    std::string hint = Write(*found);
    if (import_at && found->name == name && !found->module.empty()) {
      std::string import = scope_.OfferImport(found->module, name, *import_at);
      if (idiom.empty()) return absl::StrCat(hint, "; or ", import);
    }
    return idiom.empty() ? hint : absl::StrCat(idiom, "; or ", hint);
  }

  // For a name that nothing is found for, after a dot. It may give nothing.
  std::string Explain(Symbol name) {
    if (first_->name == Std::kOption || first_->name == Std::kResult) {
      Type whole = std::exchange(first_, first_->arguments[0]);
      bool takes_content = Find(name, kGeneric).has_value();
      first_ = whole;
      if (takes_content) return kTakeTheValueOut;
    }
    // Then a namesake that takes something else, or a slip of the finger.
    auto describe = [&](Symbol module) -> std::string {
      const Entity* namesake = scope_.Exported(module, kValues, name);
      if (namesake == nullptr || namesake->function == nullptr) return "";
      return absl::StrCat(PathOf(module), " has ",
                          Quoted(Print(*namesake->function)));
    };
    if (home_.empty()) {
      std::vector<Symbol> modules = scope_.ModulesWith(kValues, name);
      return modules.empty() ? "" : describe(modules[0]);
    }
    std::string hint = describe(home_);
    if (hint.empty() && scope_.Find(kValues, name) == nullptr)
      hint = scope_.SuggestSpelling(kValues, name, context_.locals.Names());
    if (!hint.empty()) return hint;
    std::vector<std::string> names;
    for (const Signature& function :
         context_.declarations.FindModule(home_)->functions)
      names.emplace_back(ShortName(function.name));
    if (std::optional<Found> found =
            Find(Symbol(ClosestName(name.str(), names)), kHome))
      return Write(*found);
    return absl::StrCat("the functions for ", Show(context_, first_),
                        " are in ", PathOf(home_));
  }

  bool has_home() const { return !home_.empty(); }
  bool has_first() const { return first_ != nullptr; }

 private:
  std::string PathOf(Symbol module) const {
    return Quoted(scope_.PathTo(module).value_or(""));
  }

  bool Fits(const Entity* entity) const {
    if (entity == nullptr || entity->function == nullptr) return false;
    const Signature& function = *entity->function;
    if (function.kind == FunctionKind::kConstant ||
        !TakesCount(function, arguments_.size()))
      return false;
    if (arguments_.empty()) return true;
    for (size_t i = 1; i < arguments_.size(); ++i) {
      if (!MayFit(arguments_[i], function.parameters[i])) return false;
    }
    return first_ != nullptr &&
           Takes(context_, function, function.parameters[0].type, first_);
  }

  Distance DistanceTo(Symbol module, const Signature& function) const {
    if (module == named_) return kNamed;
    if (arguments_.empty() ||
        function.parameters[0].type->Is(TypeKind::kParameter))
      return kGeneric;
    if (module == home_) return kHome;
    return BelongsToStd(module) ? kInStd : kOutsideStd;
  }

  std::string WriteIdiom(Symbol name) const {
    const Idiom* idiom = FindIdiom(std_type_, name.str(), arguments_.size());
    if (first_ == nullptr || idiom == nullptr) return "";
    Speller speller(scope_);
    std::string code;
    absl::string_view text = idiom->code;
    for (size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '@') {
        size_t dot = text.find('.', at);
        code +=
            speller.Member(StdModuleFor(text.substr(at + 1, dot - at - 1)), "");
        at = dot;
      } else if (text[at] == '$') {
        const Argument& argument = arguments_[text[++at] - '0'];
        bool is_enclosed =
            at + 1 < text.size() && absl::StrContains(",)]", text[at + 1]);
        bool is_loose = argument.syntax != nullptr &&
                        argument.syntax->Is(SyntaxKind::kBinary);
        code += is_loose && !is_enclosed
                    ? absl::StrCat("(", TextOf(context_, argument), ")")
                    : TextOf(context_, argument);
      } else {
        code += text[at];
      }
    }
    return absl::StrCat(speller.Write(code), *idiom->remark == '\0' ? "" : ": ",
                        idiom->remark);
  }

  Context& context_;
  ModuleScope& scope_;
  Arguments& arguments_;
  // The first argument's type, if it is known; its name, if it is std's or the
  // language's; and its module, if that can be imported.
  Type first_;
  std::string std_type_;
  Symbol home_;
  Symbol named_;
};

}  // namespace

bool TakesCount(const Signature& function, size_t count) {
  return count <= function.parameters.size() &&
         count >= absl::c_count_if(function.parameters, [](const Parameter& p) {
           return p.default_kind == DefaultKind::kNone;
         });
}

std::string AdviseOnName(Context& context, const SyntaxNode& name,
                         Arguments& arguments) {
  ModuleScope& scope = context.module.scope;
  if (!scope.WantsHints() || StartsUpper(name.text.str())) return "";
  Search search(context, arguments);
  if (!search.has_first()) return "";
  std::string hint = search.Advise(name.text, name.span);
  return hint.empty() && arguments[0].method != nullptr
             ? search.Explain(name.text)
             : hint;
}

std::string AdviseOnField(Context& context, const SyntaxNode& name,
                          Arguments& receiver) {
  if (!context.module.scope.WantsHints()) return "";
  std::string hint = Search(context, receiver).Advise(name.text, std::nullopt);
  Symbol type = Head(context, receiver[0].checked)->name;
  return hint.empty() && (type == Std::kOption || type == Std::kResult)
             ? kTakeTheValueOut
             : hint;
}

std::string AdviseOnMember(Context& context, const DotSyntax& callee,
                           Arguments& arguments) {
  ModuleScope& scope = context.module.scope;
  if (!scope.WantsHints()) return "";
  Symbol qualifier = callee.object.text;
  Symbol name = callee.name.text;
  Symbol module = scope.ModuleNamed(qualifier);
  if (module.empty()) {
    // It stands for a module if it is a type, or is spelled as one of std's.
    absl::string_view type = DawnTypeFor(qualifier.str());
    module = StdModuleFor(type.empty() ? qualifier.str() : type);
    if (type.empty() && !scope.PathTo(module) &&
        scope.Find(kTypes, qualifier) == nullptr)
      return "";
    if (StartsUpper(name.str()) && scope.Find(kValues, name) != nullptr)
      return "write " + Quoted(name) +
             ": a constructor needs no type before it";
    if (Speller speller(scope);
        StartsUpper(name.str()) && scope.PathTo(module) &&
        scope.Exported(module, kValues, name) != nullptr)
      return speller.Write(speller.Member(module, name.str()));
  }
  if (StartsUpper(name.str())) return "";
  return Search(context, arguments, module).Advise(name, std::nullopt);
}

bool ReportIfMeantForOther(Context& context, const Signature& function,
                           Span span, Arguments& arguments, bool takes_count) {
  if (!context.module.scope.WantsHints() || function.parameters.empty())
    return false;
  Type first = TypeOfFirst(context, arguments);
  if (first == nullptr) return false;
  bool takes_first =
      Takes(context, function, function.parameters[0].type, first);
  if (takes_first && takes_count) return false;
  // A function of the user's is no habit from another language.
  Search search(context, arguments);
  Symbol name(ShortName(function.name));
  std::string hint;
  if (BelongsToStd(function.name)) {
    hint = search.Advise(name, std::nullopt);
    // The prelude's `get` and `map` are easily taken for any type's.
    bool is_for_lists = IsList(function.parameters[0].type) && !IsList(first);
    if (hint.empty() && is_for_lists && search.has_home() &&
        arguments[0].method != nullptr)
      hint = search.Explain(name);
  } else if (std::optional<Search::Found> found =
                 search.Find(name, Search::kOutsideStd)) {
    hint = search.Write(*found);
  }
  if (hint.empty()) return false;
  Error(context, takes_first ? Code::kBadArguments : Code::kTypeMismatch,
        PlaceOf(arguments, span), "this ", Quoted(name), " does not take ",
        takes_first ? Counted(arguments.size(), "argument")
                    : Show(context, first))
      .hint = hint;
  return true;
}

bool ReportIfSwapped(Context& context, const Signature& function, Span span,
                     Arguments& arguments, const Argument& misfit) {
  if (arguments.size() != 2 || absl::c_any_of(arguments, [](const Argument& a) {
        return a.name != nullptr || a.is_trailing;
      }))
    return false;
  auto fits_other_place = [&](Argument& argument) {
    Type parameter = function.parameters[1 - argument.slot].type;
    if (IsLambda(argument)) return parameter->Is(TypeKind::kFunction);
    Type type = TypeOf(context, argument);
    return type != nullptr && !parameter->Is(TypeKind::kParameter) &&
           Takes(context, function, parameter, type) &&
           !Takes(context, function, function.parameters[argument.slot].type,
                  type);
  };
  if (!fits_other_place(arguments[misfit.slot]) ||
      !fits_other_place(arguments[1 - misfit.slot]))
    return false;
  // The callee is as it was written, if the call starts with it.
  absl::string_view text = context.module.reporter.TextOf(span);
  absl::string_view callee = ShortName(function.name);
  if (arguments[0].method != nullptr) {
    callee = arguments[0].method->text.str();
  } else if (span.begin < arguments[0].span.begin) {
    callee = text.substr(0, text.find('('));
  }
  Error(context, Code::kTypeMismatch, PlaceOf(arguments, span),
        Quoted(ShortName(function.name)),
        " takes its arguments in the other order")
      .hint = "write " +
              Quoted(CallText(context, callee, {arguments[1], arguments[0]}));
  return true;
}

}  // namespace dawn::check
