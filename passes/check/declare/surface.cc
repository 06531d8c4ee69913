#include "passes/check/declare/surface.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"

namespace dawn::check {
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

void CheckSurface(ModuleContext& module, std::span<const Impl* const> impls) {
  // std publishes types whose constructors only std can name.
  if (module.is_std()) return;
  auto require = [&](Symbol name, Span span, Visibility visibility,
                     const auto& add_mentions) {
    Mentions mentions(module.declarations);
    if (visibility != Visibility::kPrivate) add_mentions(mentions);
    if (mentions.visibility() >= visibility) return;
    Error(module, Code::kPrivateInPublic, span, Quoted(ShortName(name)),
          " is more visible than ", Quoted(ShortName(mentions.name())),
          ", which it mentions")
        .hint = absl::StrCat(
        "mark ", Quoted(ShortName(mentions.name())),
        visibility == Visibility::kPublic ? " `pub`" : " `pub(pkg)`",
        ", or hide it behind an opaque type");
  };
  for (const Signature& function : module.interface.get().functions) {
    if (function.kind == FunctionKind::kHidden || function.result == nullptr)
      continue;
    require(function.name, module.interface.PlaceOf(function.name),
            function.visibility, [&](Mentions& mentions) {
              mentions.Add(function.generics);
              mentions.Add(function.AsType());
            });
  }
  for (const TypeDeclaration& type : module.interface.get().types) {
    require(type.name, module.interface.PlaceOf(type.name), type.visibility,
            [&](Mentions& mentions) {
              if (type.form == TypeForm::kAlias) mentions.Add(type.target);
              for (const Constructor& constructor : type.constructors) {
                for (const Parameter& field : constructor.fields)
                  mentions.Add(field.type);
              }
            });
  }
  for (const Impl* written : impls) {
    const Impl& impl = *written;
    Mentions head(module.declarations);
    head.Add(module.declarations.GetTrait(impl.trait));
    head.Add(impl.subject);
    require(impl.name, module.interface.PlaceOf(impl.name), head.visibility(),
            [&](Mentions& mentions) {
              mentions.Add(impl.generics);
              for (Type type : impl.associated_types) mentions.Add(type);
              for (const Row& row : impl.associated_effects) mentions.Add(row);
            });
  }
}

}  // namespace dawn::check
