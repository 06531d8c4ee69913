#include "passes/check/declare/interface_builder.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

namespace dawn::check {

InterfaceBuilder::InterfaceBuilder(const Source& source,
                                   Declarations& declarations)
    : declarations_(declarations),
      interface_(declarations.AddModule(
          {source.module, source.package, source.edition})) {}

Signature& InterfaceBuilder::AddSignature(Signature signature) {
  if (declarations_.FindFunction(signature.name) != nullptr)
    return unpublished_.emplace_back(std::move(signature));
  Signature& added = interface_.functions.emplace_back(std::move(signature));
  declarations_.Register(added);
  return added;
}

Signature& InterfaceBuilder::AddTest() {
  Symbol name =
      Qualify(interface_.module, absl::StrCat("test$", unpublished_.size()));
  return unpublished_.emplace_back(Signature{.name = name,
                                             .kind = FunctionKind::kHidden,
                                             .result = UnitType(),
                                             .row = Row::Io()});
}

Impl InterfaceBuilder::NewImpl(const Trait& trait, Generics generics,
                               Type subject) {
  // Two traits or types from different modules may share a short name.
  std::string name =
      absl::StrCat(ShortName(trait.name), "[",
                   ShortName(Declarations::HeadOf(subject)), "]");
  Symbol qualified = Qualify(interface_.module, name);
  for (int i = 2; impl_names_.contains(qualified); ++i)
    qualified = Qualify(interface_.module, absl::StrCat(name, i));
  impl_names_.insert(qualified);
  return {qualified, trait.name, std::move(generics), subject};
}

const Impl& InterfaceBuilder::AddImpl(Impl impl) {
  const Impl& added = interface_.impls.emplace_back(std::move(impl));
  declarations_.Register(added);
  return added;
}

Span InterfaceBuilder::PlaceOf(Symbol name, Span otherwise) const {
  auto found = places_.find(name);
  return found == places_.end() ? otherwise : found->second;
}

}  // namespace dawn::check
