#include "passes/check/declare/bounds.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "ir-schema/base/walk_memo.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

bool IsRelation(Symbol trait) {
  return trait == Std::kEqTrait || trait == Std::kHashTrait ||
         trait == Std::kOrdTrait;
}

auto DeclaredBounds(const Generics& generics) {
  return [&generics](Symbol trait, int parameter) {
    const std::vector<Symbol>& bounds = generics.types[parameter].bounds;
    return std::find(bounds.begin(), bounds.end(), trait) != bounds.end();
  };
}

std::string HintFor(const Unmet& unmet, const Generics& generics,
                    const Declarations& declarations) {
  std::string trait(ShortName(unmet.trait));
  std::string type = Print(unmet.type, generics);
  if (unmet.type->Is(TypeKind::kParameter)) {
    return generics.types[unmet.type->index].is_associated()
               ? "an associated type has no bounds: take a function that does "
                 "the job instead"
               : absl::StrCat("add the bound: `[", type, ": ", trait, "]`");
  }
  if (unmet.type->Is(TypeKind::kJava) &&
      ModuleOf(unmet.trait) == Std::kCoreModule)
    return "call its own `compareTo` or `toString`";
  if (unmet.type->Is(TypeKind::kFunction)) return "a function has no traits";
  if (unmet.type == FloatType() && IsRelation(unmet.trait))
    return "NaN and -0.0 leave `Float` with no `Ord` and no `Hash`; std/float "
           "has `total_cmp` for `sort_by`, and `ordered` for a key";
  if ((unmet.type->name == Std::kOption || unmet.type->name == Std::kResult) &&
      BelongsToStd(unmet.trait) && !IsRelation(unmet.trait))
    return absl::StrCat("take the value out first, with `match`, `?`",
                        unmet.type->name == Std::kOption ? ", `!`" : "",
                        " or `unwrap_or`");
  if (unmet.trait == Std::kIndexTrait && unmet.type == StringType())
    return "`at` of `std/str` gives one character, and `slice` several";
  if (unmet.trait == Std::kIndexTrait && unmet.type->Is(TypeKind::kTuple))
    return "take a tuple apart with `let (a, b) = ...`";
  bool has_constructors = unmet.type->Is(TypeKind::kNamed) &&
                          declarations.ConstructorCount(unmet.type) > 0;
  if (has_constructors &&
      (unmet.trait == Std::kEqTrait || unmet.trait == Std::kHashTrait))
    return absl::StrCat("it holds something with no `", trait,
                        "`, such as a function",
                        unmet.trait == Std::kHashTrait ? " or a `Float`" : "");
  // Only the module of the type or of the trait may have the impl.
  bool is_stds = BelongsToStd(unmet.trait) && BelongsToStd(unmet.type->name);
  if (has_constructors && !is_stds &&
      (unmet.trait == Std::kShowTrait || unmet.trait == Std::kOrdTrait))
    return absl::StrCat("add `derive ", trait,
                        "` to the type, or write an impl");
  if (declarations.TargetOf(unmet.type) != nullptr &&
      ModuleOf(unmet.trait) == Std::kOperatorsModule)
    return absl::StrCat("it is opaque: only its own module can write `impl ",
                        trait, "[", type,
                        "]`, or bind it to its target's type with `let`");
  if (is_stds) return "";
  if (declarations.TargetOf(unmet.type) != nullptr)
    return absl::StrCat("write `impl ", trait, "[", type,
                        "]`: an opaque type inherits more than `Eq`, `Hash` "
                        "and `Ord` only with ",
                        EditionFlagFor(Feature::kOpaqueInheritsImpls));
  return unmet.type->Is(TypeKind::kNamed) || !IsInternalToStd(unmet.trait)
             ? absl::StrCat("write `impl ", trait, "[", type, "]`")
             : "";
}

struct Seen {
  absl::flat_hash_set<Type> types;
  absl::flat_hash_set<Symbol> declarations;
};

// The part of `type` that cannot be in a constant, or null.
Type FindUnserializable(Type type, const Declarations& declarations,
                        Seen& seen) {
  if (!seen.types.insert(type).second) return nullptr;
  if (type->Is(TypeKind::kFunction) || type->Is(TypeKind::kJava) ||
      type->Is(TypeKind::kArray) || type->name == Std::kCursor)
    return type;
  for (Type argument : type->arguments) {
    if (Type part = FindUnserializable(argument, declarations, seen))
      return part;
  }
  if (!type->Is(TypeKind::kNamed) || IsList(type) ||
      !seen.declarations.insert(type->name).second)
    return nullptr;
  const TypeDeclaration& declaration = declarations.GetType(type->name);
  Types parts = {declaration.target};
  for (const Constructor& constructor : declaration.constructors) {
    for (const Parameter& field : constructor.fields)
      parts.push_back(field.type);
  }
  for (Type part : parts) {
    // std's representations are no concern of the user's.
    if (Type found = FindUnserializable(part, declarations, seen))
      return declarations.FindModule(ModuleOf(type->name))->package ==
                     kStdPackage
                 ? type
                 : found;
  }
  return nullptr;
}

struct UnmetFinder {
  std::optional<Unmet> Find(Symbol trait, Type type) {
    if (type->Is(TypeKind::kError) || type->Is(TypeKind::kUnknown))
      return std::nullopt;
    if (type->Is(TypeKind::kParameter))
      return has_bound(trait, type->index) ? std::nullopt
                                           : std::optional(Unmet{trait, type});
    return memo.Get({trait, type}, [&] { return FindInImpl(trait, type); });
  }

  std::optional<Unmet> FindInImpl(Symbol trait, Type type) {
    const Impl* impl = declarations.FindImpl(trait, type);
    if (impl == nullptr) {
      Type target =
          IsRelation(trait) || (opaque_inherits_impls &&
                                ModuleOf(trait) != Std::kOperatorsModule)
              ? declarations.TargetOf(type)
              : nullptr;
      return target != nullptr ? Find(trait, target) : Unmet{trait, type};
    }
    for (int i = 0; i < type->arguments.size(); ++i) {
      // A copy, as `has_bound` may add to the bounds of this very impl.
      const std::vector<Symbol>& own =
          impl->generics.types[impl->subject->arguments[i]->index].bounds;
      absl::InlinedVector<Symbol, 4> bounds(own.begin(), own.end());
      for (Symbol bound : bounds) {
        if (std::optional<Unmet> unmet = Find(bound, type->arguments[i]))
          return unmet;
      }
    }
    return std::nullopt;
  }

  const Declarations& declarations;
  bool opaque_inherits_impls;
  absl::FunctionRef<bool(Symbol, int)> has_bound;
  WalkMemo<std::pair<Symbol, Type>, std::optional<Unmet>> memo;
};

}  // namespace

std::optional<Unmet> FindUnmet(const ModuleContext& module, Symbol trait,
                               Type type,
                               absl::FunctionRef<bool(Symbol, int)> has_bound) {
  return UnmetFinder{module.declarations,
                     module.Has(Feature::kOpaqueInheritsImpls), has_bound}
      .Find(trait, type);
}

bool HasImpl(const ModuleContext& module, Symbol trait, Type type,
             const Generics& generics) {
  return !FindUnmet(module, trait, type, DeclaredBounds(generics));
}

bool RequireImpl(ModuleContext& module, Symbol trait, Type type,
                 const Generics& generics, Span span, Phrase user) {
  std::optional<Unmet> unmet =
      FindUnmet(module, trait, type, DeclaredBounds(generics));
  if (!unmet) return true;
  std::string whole =
      unmet->type == type
          ? ""
          : absl::StrCat(" for ", Quoted(Print(type, generics)));
  Error(module, Code::kMissingImpl, span, user.str(), " needs ",
        Quoted(ShortName(trait)), whole, ", but ",
        Quoted(Print(unmet->type, generics)), " has no ",
        Quoted(ShortName(unmet->trait)))
      .hint = HintFor(*unmet, generics, module.declarations);
  return false;
}

bool IsSerializable(const ModuleContext& module, Type type) {
  Seen seen;
  return FindUnserializable(type, module.declarations, seen) == nullptr;
}

void RequireSerializable(ModuleContext& module, Type type,
                         const Generics& generics, Span span) {
  Seen seen;
  Type part = FindUnserializable(type, module.declarations, seen);
  if (part == nullptr) return;
  Error(module, Code::kNotConstant, span, "a constant cannot hold ",
        Quoted(Print(part, generics)))
      .hint =
      "it may hold numbers, text, bytes, lists, tuples, and records and "
      "constructors "
      "of those; build anything else in a function";
}

}  // namespace dawn::check
