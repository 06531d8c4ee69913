#include "passes/check/declare/derive.h"

#include <list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/declare/bounds.h"
#include "passes/check/declare/own_types.h"
#include "passes/check/declare/resolve_type.h"
#include "passes/check/declare/traits.h"

namespace dawn::check {
namespace {

constexpr int kLargestTuple = 8;

struct Candidate {
  Impl impl;
  // The `derive` entry that asked for it. Null for a structural impl.
  const SyntaxNode* request;
};

// A list, as the declarations point into it.
using Candidates = std::list<Candidate>;

// Assumes the impl, unless the type has one.
void Propose(ModuleContext& module, Symbol name, Generics generics,
             Type subject, const SyntaxNode* request, Candidates& candidates) {
  if (const Impl* other = module.declarations.FindImpl(name, subject)) {
    if (request == nullptr) return;
    Error(module, Code::kBadDerive,
          module.interface.PlaceOf(other->name, request->span),
          "this type already derives ", Quoted(request->text))
        .hint = "keep one of the two";
    return;
  }
  const Trait& trait = module.declarations.GetTrait(name);
  generics.effects.clear();
  for (int i = 0; request != nullptr && i < subject->arguments.size(); ++i)
    AddBound(generics, i, trait);
  candidates.push_back(
      {module.interface.NewImpl(trait, generics, subject), request});
  module.declarations.Register(candidates.back().impl);
}

void ProposeForType(ModuleContext& module, const OwnType& type,
                    Candidates& candidates) {
  const TypeDeclaration& declaration = *type.declaration;
  if (declaration.constructors.empty()) return;
  Type subject =
      NamedType(declaration.name, declaration.generics.Identity().types);
  for (const SyntaxNode* request : DataSyntax(*type.syntax).derived.children) {
    if (request->text == "Show" || request->text == "Ord") {
      Propose(
          module,
          NameOf(request->text == "Show" ? Std::kShowTrait : Std::kOrdTrait),
          declaration.generics, subject, request, candidates);
    } else {
      Error(module, Code::kBadDerive, request->span, Quoted(request->text),
            " cannot be derived")
          .hint =
          "only `Ord` and `Show` can; every type has `Eq` and `Hash` without "
          "asking";
    }
  }
  for (Std trait : {Std::kEqTrait, Std::kHashTrait})
    Propose(module, NameOf(trait), declaration.generics, subject, nullptr,
            candidates);
}

void ProposeForTuples(ModuleContext& module, Candidates& candidates) {
  Generics elements{{{Symbol("A")}}};
  while (elements.types.size() < kLargestTuple) {
    elements.types.push_back({Symbol(
        std::string(1, static_cast<char>('A' + elements.types.size())))});
    for (Std trait :
         {Std::kEqTrait, Std::kHashTrait, Std::kOrdTrait, Std::kShowTrait})
      Propose(module, NameOf(trait), elements,
              TupleType(elements.Identity().types), nullptr, candidates);
  }
}

// Whether every field has the trait, given the bounds that this adds to the
// impl. An impl that was asked for stays after its diagnostic.
bool IsPossible(ModuleContext& module, Candidate& candidate,
                bool& added_bound) {
  Impl& impl = candidate.impl;
  auto add_bound = [&](Symbol trait, int parameter) {
    if (!absl::c_linear_search(impl.generics.types[parameter].bounds, trait)) {
      AddBound(impl.generics, parameter, module.declarations.GetTrait(trait));
      added_bound = true;
    }
    return true;
  };
  for (int tag = 0; tag < module.declarations.ConstructorCount(impl.subject);
       ++tag) {
    Types fields = module.declarations.FieldsOf(impl.subject, tag);
    for (int i = 0; i < fields.size(); ++i) {
      std::optional<Unmet> unmet =
          FindUnmet(module, impl.trait, fields[i], add_bound);
      if (!unmet) continue;
      if (candidate.request == nullptr) return false;
      Symbol field = module.declarations.GetType(impl.subject->name)
                         .constructors[tag]
                         .fields[i]
                         .name;
      Error(module, Code::kBadDerive, candidate.request->span,
            Quoted(candidate.request->text), " cannot be derived: the field ",
            Quoted(field), " holds ", Quoted(Print(unmet->type, impl.generics)),
            ", which has no ", Quoted(ShortName(unmet->trait)))
          .hint = "give that type the trait, or write this impl by hand";
      return true;
    }
  }
  return true;
}

}  // namespace

void CheckEqHashPairs(ModuleContext& module,
                      std::span<const Impl* const> impls) {
  for (const Impl* impl : impls) {
    if (module.is_std() ||
        (impl->trait != Std::kEqTrait && impl->trait != Std::kHashTrait))
      continue;
    Symbol other = impl->trait == Std::kEqTrait ? NameOf(Std::kHashTrait)
                                                : NameOf(Std::kEqTrait);
    if (module.declarations.FindImpl(other, impl->subject) != nullptr) continue;
    Error(module, Code::kBadImpl, module.interface.PlaceOf(impl->name),
          "an impl of ", Quoted(ShortName(impl->trait)), " needs one of ",
          Quoted(ShortName(other)), " beside it")
        .hint =
        "equal values must have equal hashes, or maps and sets lose them";
  }
}

void DeriveImpls(ModuleContext& module) {
  // Assume every impl first, so that a recursive type can lean on its own.
  Candidates candidates;
  for (const OwnType& type : module.types)
    ProposeForType(module, type, candidates);
  if (module.source.module == Std::kCoreModule)
    ProposeForTuples(module, candidates);

  // Types may hold each other, so bounds grow and candidates fall until nothing
  // changes: the greatest fixed point.
  for (bool changed = true; changed;) {
    changed = false;
    std::erase_if(candidates, [&](Candidate& candidate) {
      if (IsPossible(module, candidate, changed)) return false;
      module.declarations.Unregister(candidate.impl);
      changed = true;
      return true;
    });
  }

  // Those that stand join the interface, with a signature for each method.
  for (Candidate& candidate : candidates) {
    module.declarations.Unregister(candidate.impl);
    const Trait& trait = module.declarations.GetTrait(candidate.impl.trait);
    candidate.impl.methods.assign(trait.methods.size(), MethodOrigin::kDerived);
    const Impl& impl = module.interface.AddImpl(std::move(candidate.impl));
    for (Symbol method : trait.methods)
      module.interface.AddSignature(MethodSignature(module, impl, method));
  }
}

}  // namespace dawn::check
