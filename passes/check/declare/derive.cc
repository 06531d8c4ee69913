// Declares the impls that nobody writes: `derive`, and the structural Eq and
// Hash of every type that can have them (spec 3.5). `traits` writes the bodies.
#include <algorithm>
#include <list>

#include "passes/check/declare/module_context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

constexpr int kLargestTuple = 8;

struct Candidate {
  Impl impl;
  // The `derive` entry that asked for it. Null for a structural impl.
  const SyntaxNode* request;
};

}  // namespace

void ModuleChecker::CheckEqHashPairs() {
  for (const auto& [node, impl] : impls_) {
    if (is_std() ||
        (impl->trait != std_names::kEq && impl->trait != std_names::kHash))
      continue;
    Symbol other =
        impl->trait == std_names::kEq ? std_names::kHash : std_names::kEq;
    if (declarations_.FindImpl(other, impl->subject) != nullptr) continue;
    reporter_
        .Error(Code::kBadImpl, places_[impl->name], "an impl of ",
               Quoted(ShortName(impl->trait)), " needs one of ",
               Quoted(ShortName(other)), " beside it")
        .hint =
        "equal values must have equal hashes, or maps and sets lose them";
  }
}

void ModuleChecker::DeriveImpls() {
  std::list<Candidate> candidates;
  auto propose = [&](Symbol name, Generics generics, Type subject,
                     const SyntaxNode* request) {
    if (const Impl* other = declarations_.FindImpl(name, subject)) {
      if (request == nullptr) return;
      auto written = places_.find(other->name);
      reporter_
          .Error(Code::kBadDerive,
                 written != places_.end() ? written->second : request->span,
                 "this type already derives ", Quoted(request->text))
          .hint = "keep one of the two";
      return;
    }
    const Trait& trait = declarations_.GetTrait(name);
    generics.effects.clear();
    for (int i = 0; request != nullptr && i < subject->arguments.size(); ++i)
      AddBound(generics, i, trait);
    candidates.push_back({NewImpl(trait, generics, subject), request});
    declarations_.Register(candidates.back().impl);
  };

  for (const PendingType& type : types_) {
    const TypeDeclaration& declaration = *type.declaration;
    if (declaration.constructors.empty()) continue;
    Type subject =
        NamedType(declaration.name, declaration.generics.Identity().types);
    for (const SyntaxNode* request : (*type.syntax)[2].children) {
      if (request->text == "Show" || request->text == "Ord") {
        propose(std_names::Core(request->text.str()), declaration.generics,
                subject, request);
      } else {
        reporter_
            .Error(Code::kBadDerive, request->span, Quoted(request->text),
                   " cannot be derived")
            .hint =
            "only `Ord` and `Show` can; every type has `Eq` and `Hash` without "
            "asking";
      }
    }
    for (Symbol trait : {std_names::kEq, std_names::kHash})
      propose(trait, declaration.generics, subject, nullptr);
  }
  Generics elements{{{Symbol("A")}}};
  while (source().module == std_names::kCoreModule &&
         elements.types.size() < kLargestTuple) {
    elements.types.push_back({Symbol(
        std::string(1, static_cast<char>('A' + elements.types.size())))});
    for (Symbol trait :
         {std_names::kEq, std_names::kHash, std_names::kOrd, std_names::kShow})
      propose(trait, elements, TupleType(elements.Identity().types), nullptr);
  }

  // Types may hold each other, so bounds grow and candidates fall until stable.
  bool changed = true;
  auto is_possible = [&](Candidate& candidate) {
    Impl& impl = candidate.impl;
    auto add_bound = [&](Symbol trait, int parameter) {
      const std::vector<Symbol>& bounds = impl.generics.types[parameter].bounds;
      if (std::find(bounds.begin(), bounds.end(), trait) != bounds.end())
        return true;
      AddBound(impl.generics, parameter, declarations_.GetTrait(trait));
      return changed = true;
    };
    for (int tag = 0; tag < declarations_.ConstructorCount(impl.subject);
         ++tag) {
      std::vector<Type> fields = declarations_.FieldsOf(impl.subject, tag);
      for (int i = 0; i < fields.size(); ++i) {
        std::optional<Unmet> unmet =
            FindUnmet(impl.trait, fields[i], add_bound);
        if (!unmet) continue;
        if (candidate.request == nullptr) return false;
        Symbol field = declarations_.GetType(impl.subject->name)
                           .constructors[tag]
                           .fields[i]
                           .name;
        reporter_
            .Error(Code::kBadDerive, candidate.request->span,
                   Quoted(candidate.request->text),
                   " cannot be derived: the field ", Quoted(field), " holds ",
                   Quoted(Print(unmet->type, impl.generics)), ", which has no ",
                   Quoted(ShortName(unmet->trait)))
            .hint = "give that type the trait, or write this impl by hand";
        return true;
      }
    }
    return true;
  };
  while (std::exchange(changed, false)) {
    std::erase_if(candidates, [&](Candidate& candidate) {
      if (is_possible(candidate)) return false;
      declarations_.Unregister(candidate.impl);
      return changed = true;
    });
  }

  for (Candidate& candidate : candidates) {
    declarations_.Unregister(candidate.impl);
    Impl& impl = interface_.impls.emplace_back(std::move(candidate.impl));
    const Trait& trait = declarations_.GetTrait(impl.trait);
    impl.methods.assign(trait.methods.size(), MethodOrigin::kDerived);
    declarations_.Register(impl);
    for (Symbol method : trait.methods)
      AddSignature(MethodSignature(impl, method));
  }
}

}  // namespace dawn
