// What the steps that check one module share.
#pragma once

#include <utility>

#include "absl/container/node_hash_map.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/syntax/views.h"
#include "ir-schema/typed/typed.h"
#include "passes/check/declare/body_queue.h"
#include "passes/check/declare/interface_builder.h"
#include "passes/check/declare/own_types.h"
#include "passes/check/declare/scope.h"
#include "passes/check/foreign/java_classes.h"
#include "passes/check/index/name_index.h"
#include "passes/check/names/names.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/typed/declarations.h"
#include "passes/lib/typed/variance.h"

namespace dawn::check {

struct ModuleContext {
  // Adds the module, with nothing in it yet, to `declarations`.
  ModuleContext(const SyntaxModule& syntax, Declarations& declarations,
                Exports& exports, const JavaClasses* java, NameIndex* index)
      : source(syntax.source),
        top_level(syntax.root->children),
        declarations(declarations),
        exports(exports),
        java(java),
        reporter(source.path, source.text),
        scope(syntax, declarations, exports, reporter, index),
        interface(source, declarations) {
    output.module = source.module;
    output.path = source.path;
    output.position_path = source.position_path;
    output.text = source.text;
  }
  ModuleContext(const ModuleContext&) = delete;

  bool is_std() const { return source.package == kStdPackage; }
  bool Has(Feature feature) const { return dawn::Has(source.edition, feature); }

  // The module, and the world around it.
  const Source& source;
  SyntaxNodes top_level;
  Declarations& declarations;
  Exports& exports;
  // Null when there is no Java, and so no value of a Java type.
  const JavaClasses* java;
  Variances variances{declarations};

  Reporter reporter;
  ModuleScope scope;
  InterfaceBuilder interface;
  OwnTypes types;
  BodyQueue bodies;
  // Constructors as functions, by their type and tag, once a body uses them.
  absl::node_hash_map<std::pair<const TypeDeclaration*, int>, Signature>
      constructors;
  TypedModule output;
};

// Joins `parts` into the message. Set the hint on the result.
template <typename... Parts>
Diagnostic& Error(ModuleContext& module, Code code, Span span,
                  const Parts&... parts) {
  return module.reporter.Error(code, span, parts...);
}

// The full name of what the module declares as `name`.
inline Symbol Qualified(const ModuleContext& module, const SyntaxNode& name) {
  return Qualify(module.source.module, name.text.str());
}

}  // namespace dawn::check
