#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "passes/check/declare/module_context.h"
#include "passes/check/infer/context.h"
#include "passes/lib/base/text.h"
#include "passes/lib/os/process_main.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

bool HasSyntaxError(const SyntaxModule& syntax) {
  return std::any_of(
      syntax.arena.begin(), syntax.arena.end(),
      [](const SyntaxNode& node) { return node.Is(SyntaxKind::kError); });
}

}  // namespace

absl::StatusOr<CheckedModule> Checker::Check(const SyntaxModule& syntax,
                                             NameIndex* index) {
  const Source& source = syntax.source;
  if (source.module != std_names::kCoreModule)
    RETURN_IF_ERROR(declarations_.RequireStd());
  if (source.package != std_names::kPackage &&
      declarations_.FindModule(std_names::kPreludeModule) == nullptr)
    return Failure("std has no prelude");
  if (declarations_.FindModule(source.module) != nullptr)
    return Failure("the module ", source.module.str(), " is given twice");
  NotePosition({source.path, 1, 1});
  return ModuleChecker(syntax, declarations_, exports_, java_, index).Run();
}

ModuleChecker::ModuleChecker(const SyntaxModule& syntax,
                             Declarations& declarations, Exports& exports,
                             const JavaClasses* java, NameIndex* index)
    : syntax_(syntax),
      declarations_(declarations),
      exports_(exports),
      java_(java),
      reporter_(syntax.source.path, syntax.source.text),
      scope_(syntax.source, declarations, exports, reporter_, index),
      interface_(
          declarations.AddModule({syntax.source.module, syntax.source.package,
                                  syntax.source.edition})) {
  output_.module = source().module;
}

bool ModuleChecker::is_std() const {
  return source().package == std_names::kPackage;
}

CheckedModule ModuleChecker::Run() {
  using enum SyntaxKind;
  ReadImports();

  // Every type-level name comes first, so declarations may be in any order.
  for (const SyntaxNode* node : syntax_.root->children) {
    if (node->Is(kSum) || node->Is(kRecord) || node->Is(kAlias) ||
        node->Is(kOpaque))
      DeclareType(*node);
    if (node->Is(kTrait)) DeclareTrait(*node);
    if (node->Is(kEffect) || node->Is(kControlEffect)) DeclareEffect(*node);
  }
  for (PendingType& type : types_) ResolveTarget(type, (*type.syntax)[0].span);
  for (PendingType& type : types_) ResolveConstructors(type);
  for (const SyntaxNode* node : syntax_.root->children) {
    if (node->Is(kFunction)) DeclareFunction(*node);
    if (node->Is(kConst)) DeclareConstant(*node);
    for (const auto& [syntax, trait] : traits_) {
      if (syntax == node) DeclareMethods(*node, *trait);
    }
    for (const auto& [syntax, effect] : effects_) {
      if (syntax == node) DeclareOperations(*node, *effect);
    }
  }
  ForEach({kImpl}, [&](const SyntaxNode& node) { DeclareImpl(node); });
  for (const auto& [node, impl] : impls_) DeclareImplMethods(*node, *impl);
  CheckEqHashPairs();
  DeriveImpls();
  ForEach({kTest}, [&](const SyntaxNode& node) { DeclareTest(node); });
  CheckSurface();
  for (Body& body : bodies_) CheckBody(body);

  if (source().module == std_names::kPreludeModule) {
    interface_.reexports = scope_.ImportedDeclarations();
  } else if (reporter_.diagnostics().empty() && !is_old_edition() &&
             !HasSyntaxError(syntax_)) {
    scope_.ReportUnusedImports();
  }
  scope_.FinishIndex();
  return {&interface_, std::move(output_), reporter_.diagnostics()};
}

void ModuleChecker::ReadImports() {
  ForEach({SyntaxKind::kUse},
          [&](const SyntaxNode& use) { scope_.Import(use); });
  ForEach({SyntaxKind::kUseJava},
          [&](const SyntaxNode& use) { ImportJava(use); });
  ForEach({SyntaxKind::kError}, [&](const SyntaxNode& error) {
    exports_.MarkIncomplete(source().module);
    for (const SyntaxNode* name : error.children)
      scope_.DeclareBroken(name->text);
  });
}

void ModuleChecker::ImportJava(const SyntaxNode& use) {
  Symbol name(ShortName(use.text));
  const JavaClass* found =
      java_ != nullptr ? java_->Resolve(use.text.str()) : nullptr;
  if (found != nullptr && found->is_public)
    return scope_.ImportJava(name, use.span, *found);
  scope_.DeclareBrokenJava(name);
  if (java_ == nullptr) {
    reporter_
        .Error(Code::kJavaUnavailable, use.span,
               "`use java` needs the JVM, and this is the native compiler")
        .hint = absl::StrCat("a native program cannot call ", Quoted(use.text),
                             ": build it with `dawn`");
  } else if (found != nullptr) {
    reporter_.Error(Code::kNoJavaClass, use.span, "the Java class ",
                    Quoted(use.text), " is not public");
  } else {
    std::string similar = absl::StrJoin(
        java_->SimilarTo(use.text.str()), " or ",
        [](std::string* out, const std::string& one) { *out += Quoted(one); });
    reporter_
        .Error(Code::kNoJavaClass, use.span, "there is no Java class ",
               Quoted(use.text))
        .hint = similar.empty()
                    ? "a class from outside the JDK needs `--cp` and its jar"
                    : "did you mean " + similar + "?";
  }
}

void ModuleChecker::CheckBody(Body& body) {
  if (std::exchange(body.is_started, true)) return;
  if (body.kind == Body::Kind::kConstant)
    RequireSerializable(body.signature->result, {}, body.name->span);
  TypedFunction& function = BodyChecker::CheckBody(*this, body);
  if (source().is_entry &&
      body.signature->name == Qualify(source().module, "main")) {
    function.role = Role::kMain;
    CheckMain(*body.name, *body.signature);
  }
}

void ModuleChecker::RequireResult(const Signature& function, Span use) {
  if (function.result != nullptr) return;
  Body& body = *bodies_to_infer_.at(&function);
  if (!body.is_started) return CheckBody(body);
  reporter_
      .Error(Code::kCannotInfer, body.name->span, "the result type of ",
             Quoted(body.name->text), " cannot be inferred, as line ",
             reporter_.LineOf(use.begin), " makes it recursive")
      .hint = "state it with `-> Type`";
  body.signature->result = ErrorType();
}

void ModuleChecker::CheckMain(const SyntaxNode& name, const Signature& main) {
  const char* hint = "write `pub fn main() -> Unit !io`";
  if (!main.row.labels.empty()) {
    reporter_
        .Error(Code::kBadMain, name.span, "`main` cannot perform ",
               Quoted(ShortName(main.row.labels[0])),
               ", as no caller can handle it")
        .hint = "install a handler inside `main`";
  } else if (!main.parameters.empty() || !main.generics.types.empty() ||
             !main.generics.effects.empty() ||
             (main.result != UnitType() && !main.result->has_error) ||
             !main.row.io) {
    reporter_
        .Error(Code::kBadMain, name.span,
               "`main` takes no parameters, returns `Unit`, and is `!io`")
        .hint = hint;
  } else if (main.visibility != Visibility::kPublic) {
    reporter_.Error(Code::kBadMain, name.span, "`main` must be `pub`").hint =
        hint;
  }
}

void ModuleChecker::DeclareTest(const SyntaxNode& test) {
  Signature& signature = unpublished_.emplace_back(Signature{
      .name =
          Qualify(source().module, absl::StrCat("test$", unpublished_.size())),
      .kind = FunctionKind::kHidden,
      .result = UnitType(),
      .row = Row::Io()});
  signature.doc = test[0].Is(SyntaxKind::kString) ? test[0].text.str()
                                                  : ExampleTitle(test[0]);
  bodies_.push_back({Body::Kind::kTest, &signature, &test[0], {}, &test[1]});
}

std::string ModuleChecker::ExampleTitle(const SyntaxNode& name) {
  std::pair<std::string, std::string> parts =
      absl::StrSplit(name.text.str(), '.');
  auto is_own = [&](const Entity* entity) {
    return entity != nullptr &&
           (entity->is_broken() || ModuleOf(entity->name()) == source().module);
  };
  const Entity* type = scope_.Find(kTypes, Symbol(parts.first));
  const Entity* value = scope_.Find(
      kValues, Symbol(parts.second.empty() ? parts.first : parts.second));
  bool exists =
      parts.second.empty()
          ? is_own(type) || (is_own(value) && value->tag < 0)
          : is_own(type) && is_own(value) && value->type == type->type;
  if (exists) {
    int first_end = name.span.begin + static_cast<int>(parts.first.size());
    scope_.Note({name.span.begin, first_end}, is_own(type) ? *type : *value);
    if (!parts.second.empty())
      scope_.Note(NameIndex::Tail(name.span, parts.second), *value);
  }
  if (!exists)
    reporter_
        .Error(Code::kUndefinedName, name.span, "this module declares no ",
               Quoted(name.text), " for the test to be an example of")
        .hint =
        "name one of its declarations, a constructor as `Type.Name`, or give "
        "the test a string";
  int count = ++example_counts_[name.text];
  return absl::StrCat("example ", name.text.str(),
                      count > 1 ? absl::StrCat(" #", count) : "");
}

}  // namespace dawn
