// A declaration may not mention anything less visible than itself (spec 3.3).
#include <algorithm>

#include "passes/check/declare/module_context.h"

namespace dawn {
namespace {

// Finds the least visible declaration that something mentions.
class Mentions {
 public:
  explicit Mentions(const Declarations& declarations)
      : declarations_(declarations) {}

  Visibility visibility() const { return visibility_; }
  Symbol name() const { return name_; }

  void Add(const Row& row) {
    for (Symbol label : row.labels) Add(*declarations_.FindEffect(label));
  }

  void Add(Type type) {
    if (!seen_.insert(type).second) return;
    if (type->Is(TypeKind::kNamed)) Add(declarations_.GetType(type->name));
    for (Type argument : type->arguments) Add(argument);
    Add(type->row);
  }

  void Add(const Generics& generics) {
    for (const Generic& generic : generics.types) {
      for (Symbol bound : generic.bounds) Add(declarations_.GetTrait(bound));
    }
  }

  template <typename Declaration>
  void Add(const Declaration& declaration) {
    if (declaration.visibility >= visibility_) return;
    visibility_ = declaration.visibility;
    name_ = declaration.name;
  }

 private:
  const Declarations& declarations_;
  absl::flat_hash_set<Type> seen_;
  Visibility visibility_ = Visibility::kPublic;
  Symbol name_;
};

}  // namespace

void ModuleChecker::CheckSurface() {
  // std publishes types whose constructors only std can name.
  if (is_std()) return;
  auto check = [&](Symbol name, Span span, Visibility visibility,
                   const auto& add_mentions) {
    Mentions mentions(declarations_);
    if (visibility != Visibility::kPrivate) add_mentions(mentions);
    if (mentions.visibility() >= visibility) return;
    reporter_
        .Error(Code::kPrivateInPublic, span, Quoted(ShortName(name)),
               " is more visible than ", Quoted(ShortName(mentions.name())),
               ", which it mentions")
        .hint = absl::StrCat(
        "mark ", Quoted(ShortName(mentions.name())),
        visibility == Visibility::kPublic ? " `pub`" : " `pub(pkg)`",
        ", or hide it behind an opaque type");
  };
  for (const Signature& function : interface_.functions) {
    if (function.kind == FunctionKind::kHidden || function.result == nullptr)
      continue;
    check(function.name, places_[function.name], function.visibility,
          [&](Mentions& mentions) {
            mentions.Add(function.generics);
            mentions.Add(function.AsType());
          });
  }
  for (const TypeDeclaration& type : interface_.types) {
    check(type.name, places_[type.name], type.visibility,
          [&](Mentions& mentions) {
            if (type.form == TypeForm::kAlias) mentions.Add(type.target);
            for (const Constructor& constructor : type.constructors) {
              for (const Parameter& field : constructor.fields)
                mentions.Add(field.type);
            }
          });
  }
  for (const auto& entry : impls_) {
    const Impl& impl = *entry.second;
    Mentions head(declarations_);
    head.Add(declarations_.GetTrait(impl.trait));
    head.Add(impl.subject);
    check(impl.name, places_[impl.name], head.visibility(),
          [&](Mentions& mentions) {
            mentions.Add(impl.generics);
            for (Type type : impl.associated_types) mentions.Add(type);
            for (const Row& row : impl.associated_effects) mentions.Add(row);
          });
  }
}

}  // namespace dawn
