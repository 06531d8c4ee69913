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

// Gives the hint for a name that is missing, or nothing where the scope's own
// will do. It is asked before the error is reported.
using Advice = absl::FunctionRef<std::string()>;
inline std::string NoAdvice() { return ""; }

class ModuleScope {
 public:
  ModuleScope(const SyntaxModule& syntax, const Declarations& declarations,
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
                 absl::string_view noun, Suggestions locals,
                 Advice advice = NoAdvice);
  Entity Resolve(Namespace space, Symbol written, Span span,
                 absl::string_view noun) {
    return Resolve(space, written, span, noun,
                   [] { return std::vector<std::string>(); });
  }

  // The same for `alias.member` in an expression.
  Entity ResolveMember(const SyntaxNode& alias, const SyntaxNode& member,
                       Advice advice = NoAdvice);

  // Reports `map.insert(..)` without `use std/map`, which would otherwise be
  // read as a call on the prelude's function `map`.
  bool ReportIfUnimported(const SyntaxNode& qualifier, Symbol member);

  // A quick test, which may say yes where there is nothing to report.
  bool MayHaveUnusedImport() const;
  void ReportUnusedImports();
  // The declarations that are imported by name.
  std::vector<Symbol> ImportedDeclarations() const;

  // ---- scope_hints.cc: for hints, and too slow for anything else.
  // False once there are more errors than anyone will be shown.
  bool WantsHints() const;
  // The path by which this module would import `module`, if it can.
  std::optional<std::string> PathTo(Symbol module) const;
  // These are empty when there is no such import.
  Symbol AliasOf(Symbol module) const;
  Symbol ModuleNamed(Symbol alias) const;
  // Whether a new import could not have that alias.
  bool IsTaken(Symbol alias) const;
  // What this module may use of another. Null when there is none.
  const Entity* Exported(Symbol module, Namespace space, Symbol name) const;
  // The modules that it could import the name from: the program's own first,
  // then those of std's everyday types, then the rest.
  std::vector<Symbol> ModulesWith(Namespace space, Symbol name) const;
  // Says how to import the name that is written at `span`, and tells the index.
  std::string OfferImport(Symbol module, Symbol name, Span span);
  // Names something in scope that is spelled nearly so, or is empty.
  std::string SuggestSpelling(Namespace space, Symbol name,
                              std::vector<std::string> locals = {}) const {
    return SuggestSpelling(name, std::move(locals),
                           {&names_.tables[space], &implicit_.tables[space]});
  }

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
  Entity FindIn(Symbol module, Namespace space, Symbol name, Span span,
                bool is_import, Advice advice = NoAdvice);
  bool ReportIfInOtherEdition(Symbol module, Symbol name, Span span);
  void NoteModule(Span span, Symbol module);
  void NoteRepair(Repair::Kind kind, Span span, const std::string& path);
  // These give a hint, or nothing.
  std::string SuggestImport(Namespace space, Symbol name, Span span);
  std::string SuggestOtherModule(Namespace space, Symbol name,
                                 bool is_import) const;
  std::string SuggestStdModule(absl::string_view path) const;
  std::string SuggestSpelling(
      Symbol name, std::vector<std::string> candidates,
      std::initializer_list<const NameTable*> tables) const;

  const Source& source_;
  SyntaxNodes top_level_;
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
