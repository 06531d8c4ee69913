// The top-level names of the module being checked (spec 10.2 to 10.4).
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "ir-schema/java/java.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/syntax/views.h"
#include "ir-schema/typed/typed.h"
#include "passes/check/index/name_index.h"
#include "passes/check/names/names.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/typed/declarations.h"

namespace dawn::check {

class ModuleScope {
 public:
  ModuleScope(const Source& source, const Declarations& declarations,
              Exports& exports, Reporter& reporter, NameIndex* index);

  // Null unless a tool has asked for one.
  NameIndex* index() const { return index_; }
  // Records what the name at `span` means, and gives `entity` back.
  const Entity& Note(Span span, const Entity& entity);
  void FinishIndex();

  void Import(const UseSyntax& use);
  // Java's classes have names of their own, so that `List.of()` can be Java's
  // while `List[T]` stays Dawn's.
  void ImportJava(Symbol name, Span span, const JavaClass& imported);
  void DeclareBrokenJava(Symbol name) { java_classes_.try_emplace(name); }
  // Null when there is none.
  const JavaClass* FindJavaClass(Symbol name);
  bool IsBrokenJava(Symbol name) const;

  // Reports a clash, and then gives false and leaves the name as it was.
  bool Declare(Namespace space, const SyntaxNode& name, const Entity& entity);
  // Keeps a name that failed to parse or import from causing more errors.
  void DeclareBroken(Symbol name);
  // Reports a local or top-level name that is also a module's alias.
  void CheckNotAlias(Symbol name, Span span);

  bool IsAlias(Symbol name) const { return aliases_.contains(name); }
  // An unqualified name, silently. Null when there is none.
  const Entity* Find(Namespace space, Symbol name);
  // A name that may be `alias.name`. Reports a failure, and gives a broken
  // entity. `noun` says what was wanted. `locals` gives more names to suggest.
  using Suggestions = absl::FunctionRef<std::vector<std::string>()>;
  Entity Resolve(Namespace space, Symbol written, Span span,
                 absl::string_view noun, Suggestions locals);
  Entity Resolve(Namespace space, Symbol written, Span span,
                 absl::string_view noun) {
    return Resolve(space, written, span, noun,
                   [] { return std::vector<std::string>(); });
  }

  // The same for `alias.member` in an expression.
  Entity ResolveMember(const SyntaxNode& alias, const SyntaxNode& member);

  // Reports `map.insert(..)` without `use std/map`, which would otherwise be
  // read as a call on the prelude's function `map`.
  bool ReportIfUnimported(const SyntaxNode& qualifier, Symbol member);

  // A quick test, which may say yes where there is nothing to report.
  bool MayHaveUnusedImport() const;
  void ReportUnusedImports();
  // The declarations that are imported by name.
  std::vector<Symbol> ImportedDeclarations() const;

 private:
  struct ImportedName {
    Symbol written;
    Span span;
    Symbol declaration;
    bool is_used = false;
    // The import of the type or effect that brings this name too.
    int owner = -1;
  };

  struct Alias {
    // Empty when the import has a diagnostic.
    Symbol module;
    int import;
  };

  struct JavaImport {
    // Null when the import has a diagnostic.
    const JavaClass* imported = nullptr;
    int import = -1;
  };

  Symbol ModuleFor(const UseSyntax& use);
  void ImportAlias(const UseSyntax& use, Symbol module);
  void ImportItem(const UseItemSyntax& item, Symbol module);
  void Bind(Namespace space, Symbol name, Span span, const Entity& entity);
  bool CanSee(const Entity& entity) const;
  // Reports a name that `module` lacks or hides, and gives a broken entity.
  Entity FindIn(Symbol module, Namespace space, Symbol name, Span span);
  bool ReportIfInOtherEdition(Symbol module, Symbol name, Span span);
  std::string SuggestImport(Namespace space, Symbol name, Span span);
  void NoteModule(Span span, Symbol module);
  void NoteRepair(Repair::Kind kind, Span span, const std::string& path);
  std::string SuggestSpelling(
      Symbol name, std::vector<std::string> candidates,
      std::initializer_list<const NameTable*> tables) const;
  // The path by which this module would import `module`, if it can.
  std::optional<std::string> PathTo(const Interface& module) const;

  const Source& source_;
  const Declarations& declarations_;
  Exports& exports_;
  Reporter& reporter_;
  NameIndex* index_;
  const Names& implicit_;
  Names names_;
  absl::flat_hash_map<Symbol, Alias> aliases_;
  absl::flat_hash_map<Symbol, JavaImport> java_classes_;
  std::vector<ImportedName> imports_;
  // Each module with whether it was imported by name.
  std::vector<std::pair<Symbol, bool>> forms_seen_;
};

}  // namespace dawn::check
