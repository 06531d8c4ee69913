// Checks one module's declarations, and has a BodyChecker check each body.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "passes/check/check.h"
#include "passes/check/declare/scope.h"
#include "passes/lib/typed/variance.h"

namespace dawn {

// The generic parameters that a written type may name.
struct TypeScope {
  Generics* generics;
  // In a signature, an effect variable is declared by being written.
  bool introduces_effects = false;
  // A record, sum or opaque type has nowhere to keep a row, so its effect
  // parameters all mean `!io` (spec 6.3).
  bool effects_mean_io = false;
};

// A bound that does not hold.
struct Unmet {
  Symbol trait;
  Type type;
};

// A body waiting to be checked.
struct Body {
  enum class Kind { kFunction, kConstant, kDefault, kTest };

  Kind kind;
  // A result that is still null is to be inferred.
  Signature* signature;
  const SyntaxNode* name;
  // One PARAMETER for each of the signature's.
  std::span<SyntaxNode* const> parameters;
  const SyntaxNode* expression;
  bool infers_io = false;
  bool is_started = false;
};

class ModuleChecker {
 public:
  ModuleChecker(const SyntaxModule& syntax, Declarations& declarations,
                Exports& exports, const JavaClasses* java, NameIndex* index);

  CheckedModule Run();

  const Source& source() const { return syntax_.source; }
  bool is_old_edition() const { return source().edition == Edition::k067; }
  bool is_std() const;
  const Declarations& declarations() const { return declarations_; }
  // Null when there is no Java, and so no value of a Java type.
  const JavaClasses* java() const { return java_; }
  Variances& variances() { return variances_; }
  ModuleScope& scope() { return scope_; }
  Reporter& reporter() { return reporter_; }
  TypedModule& output() { return output_; }

  // Infers the result of `function` now, if that is still to do.
  void RequireResult(const Signature& function, Span use);

  // ---- resolve_type.cc
  Type ResolveType(const SyntaxNode& node, TypeScope scope);
  // Also allows `Never`.
  Type ResolveResult(const SyntaxNode& node, TypeScope scope);
  Row ResolveRow(const SyntaxNode& node, TypeScope scope);
  // Null after a diagnostic.
  const Effect* ResolveEffect(const SyntaxNode& name);
  void CheckValueArity(size_t count, Span span);

  // ---- bounds.cc
  // `has_bound` answers for a type parameter.
  std::optional<Unmet> FindUnmet(
      Symbol trait, Type type,
      absl::FunctionRef<bool(Symbol, int)> has_bound) const;
  // Reports unless `type` has the trait. `user` is what needs it.
  bool RequireImpl(Symbol trait, Type type, const Generics& generics, Span span,
                   absl::string_view user);
  bool HasImpl(Symbol trait, Type type, const Generics& generics) const;
  // Whether values of `type` can be constants (spec 7.2).
  bool IsSerializable(Type type) const;
  void RequireSerializable(Type type, const Generics& generics, Span span);

  // ---- buffers.cc
  // For the result of a `with_mem`.
  void RefuseEscapingBuffer(Type type, const Generics& generics, Span span);
  // `place` is what may not hold one.
  void RefuseHeldBuffer(Type type, Span span, absl::string_view place);

 private:
  struct PendingType {
    const SyntaxNode* syntax;
    TypeDeclaration* declaration;
    enum { kWaiting, kResolving, kResolved } state = kWaiting;
  };

  Symbol Qualified(const SyntaxNode& name) const {
    return Qualify(source().module, name.text.str());
  }
  template <typename Visit>
  void ForEach(std::initializer_list<SyntaxKind> kinds, const Visit& visit) {
    for (const SyntaxNode* node : syntax_.root->children) {
      for (SyntaxKind kind : kinds) {
        if (node->Is(kind)) visit(*node);
      }
    }
  }

  // ---- module_checker.cc
  void ReadImports();
  void ImportJava(const SyntaxNode& use);
  void CheckBody(Body& body);
  void CheckMain(const SyntaxNode& name, const Signature& main);
  void DeclareTest(const SyntaxNode& test);
  std::string ExampleTitle(const SyntaxNode& name);

  // ---- declare_types.cc
  bool DeclareTypeName(const SyntaxNode& name, const Entity& entity);
  void DeclareType(const SyntaxNode& node);
  void ResolveTarget(PendingType& type, Span use);
  void ResolveConstructors(PendingType& type);

  // ---- declare_functions.cc
  Generics ResolveGenerics(const SyntaxNode& node, bool allows_bounds);
  void AddBound(Generics& generics, int parameter, const Trait& trait) const;
  Signature& AddSignature(Signature signature);
  // Fills in the parameters, result and row. It may add effect variables.
  void ResolveSignature(const FunctionSyntax& syntax, Signature& signature);
  void DeclareFunction(const SyntaxNode& node);
  void DeclareFallback(const FunctionSyntax& syntax,
                       const Signature& signature);
  void DeclareDefaults(const FunctionSyntax& syntax, Signature& signature);
  void RefuseDefaults(std::span<SyntaxNode* const> parameters,
                      absl::string_view owner);
  void DeclareConstant(const SyntaxNode& node);
  void DeclareEffect(const SyntaxNode& node);
  void DeclareOperations(const SyntaxNode& node, Effect& effect);

  // ---- declare_traits.cc
  void DeclareTrait(const SyntaxNode& node);
  void DeclareMethods(const SyntaxNode& node, Trait& trait);
  Row ResolveGroundRow(const SyntaxNode& row);
  const Trait* ResolveTrait(const SyntaxNode& name);
  void DeclareImpl(const SyntaxNode& node);
  bool CheckImplSubject(const SyntaxNode& node, const Impl& impl);
  void BindAssociated(const SyntaxNode& node, const Trait& trait, Impl& impl);
  void DeclareImplMethods(const SyntaxNode& node, const Impl& impl);
  // The signature that `impl` must give a trait's method.
  Signature MethodSignature(const Impl& impl, Symbol method) const;
  void CompareMethod(const FunctionSyntax& syntax, const Signature& written,
                     const Signature& expected);
  Impl NewImpl(const Trait& trait, Generics generics, Type subject);

  // ---- derive.cc
  void DeriveImpls();
  void CheckEqHashPairs();

  // ---- surface.cc
  void CheckSurface();

  // ---- resolve_type.cc
  Type ResolveNamedType(const SyntaxNode& node, TypeScope scope);
  Type ApplyDeclaration(const SyntaxNode& node,
                        const TypeDeclaration& declaration, TypeScope scope);
  Row ResolveAtom(const SyntaxNode& atom, TypeScope scope);
  // The index among `candidates` of the projection `T.Name`, or -1.
  int ResolveProjection(const SyntaxNode& node, const Generics& generics,
                        const std::vector<Generic>& candidates);

  const SyntaxModule& syntax_;
  Declarations& declarations_;
  Exports& exports_;
  const JavaClasses* java_;
  Reporter reporter_;
  ModuleScope scope_;
  Interface& interface_;
  TypedModule output_;
  Variances variances_{declarations_};

  std::deque<PendingType> types_;
  absl::flat_hash_map<Symbol, PendingType*> types_by_name_;
  std::vector<std::pair<const SyntaxNode*, Trait*>> traits_;
  std::vector<std::pair<const SyntaxNode*, Effect*>> effects_;
  std::vector<std::pair<const SyntaxNode*, const Impl*>> impls_;
  std::deque<Body> bodies_;
  absl::flat_hash_map<const Signature*, Body*> bodies_to_infer_;
  // Signatures that are checked but not published: tests, and clashing names.
  std::deque<Signature> unpublished_;
  // Where each published declaration is named.
  absl::flat_hash_map<Symbol, Span> places_;
  absl::flat_hash_map<Symbol, int> example_counts_;
  absl::flat_hash_set<Symbol> impl_names_;
};

// Whether `name` is a type that the compiler owns, such as `Int`.
bool IsBuiltinTypeName(Symbol name);

}  // namespace dawn
