#include "drivers/repl/session.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "drivers/analysis/describe.h"
#include "ir-schema/core/core_codec.h"
#include "passes/parse/parse.h"

namespace dawn {
namespace {

// Messages and backtraces name it.
constexpr char kEntryName[] = "this_entry";
constexpr char kLastValue[] = "it";
// A module of its own, where no declaration of the user's hides a name.
constexpr char kPrinterName[] = "dawn_session_printer";
constexpr char kPrinter[] = R"(
pub fn tell(text: String) -> Unit !io = println(text)
pub fn shown[T: Show](value: T) -> String = show(value)
)";
// The effects of std/io that an entry may perform, each with its real handler.
constexpr absl::string_view kServedEffects[] = {"Clock", "Console", "Env", "Fs",
                                                "Proc"};

bool IsServed(Symbol label) {
  return ModuleOf(label) == "std:io" &&
         std::ranges::count(kServedEffects, ShortName(label)) > 0;
}

bool HasValue(Type type) {
  return !type->Is(TypeKind::kUnit) && !type->Is(TypeKind::kNever);
}

Diagnostic ErrorAt(const EntryText& entry, Code code, std::string message,
                   std::string hint) {
  std::string line = entry.text.substr(0, entry.text.find('\n'));
  return MakeDiagnostic(
      code, {"repl", entry.first_line, 1, static_cast<int>(line.size()), line},
      std::move(message), std::move(hint));
}

}  // namespace

struct Session::Outcome {
  std::string name;
  Type type;
  int binding;
  bool is_told;
  bool has_show = false;
};

absl::StatusOr<std::unique_ptr<Session>> Session::Open(const std::string& file,
                                                       Edition edition,
                                                       const Inputs& inputs,
                                                       bool shares_input) {
  ASSIGN_OR_RETURN(Runner runner, Runner::Start(inputs, shares_input));
  std::unique_ptr<Session> session(
      new Session(file, edition, inputs.project.folder, std::move(runner)));
  session->unsaved_[file] = "";
  session->unsaved_[std::filesystem::path(file).replace_filename(
                        kPrinterName) += ".dawn"] = kPrinter;
  ASSIGN_OR_RETURN(session->analysis_,
                   Analysis::Open({.target = file,
                                   .edition = edition,
                                   .closure_only = true,
                                   .unsaved = &session->unsaved_}));
  RETURN_IF_ERROR(session->analysis_->Refresh());
  session->analysis_->AllowUnusedImportsIn(file);
  if (session->analysis_->FindFile(file) == nullptr)
    return Failure("there can be no session in ", session->folder_);
  session->module_name_ = session->module().name();
  return session;
}

Draft Session::Compose(Scope& scope, const std::set<Symbol>& shown) const {
  // These come first, as they may need imports.
  Draft own;
  own.Write(absl::StrCat("use ", kPrinterName));
  scope.imports.AliasOf("std/io");
  for (const auto& [number, binding] : scope.bindings) {
    own.Write(absl::StrCat("fn ", KeeperOf(number),
                           "[T](value: T) -> Unit !io = ()"));
    if (!scope.IsLive(number)) continue;
    own.Write(absl::StrCat(
        "fn ", FetcherOf(number), "() -> ",
        Spell(binding.type, module_name_, *analysis_, scope.imports), " = ",
        FetcherOf(number), "()"));
  }
  Draft draft;
  scope.imports.WriteTo(draft);
  draft.Append(own);
  for (const Declared& declared : scope.declarations) {
    bool gains_show =
        declared.shown.line_count() > 0 && shown.contains(NameOf(declared.key));
    draft.Append(gains_show ? declared.shown : declared.draft);
  }
  return draft;
}

absl::StatusOr<std::vector<Diagnostic>> Session::Check(const Draft& draft,
                                                       const Scope& scope) {
  unsaved_[file_] = draft.text();
  RETURN_IF_ERROR(analysis_->Refresh());
  std::vector<Diagnostic> errors;
  for (auto& [file, error] : analysis_->Errors()) {
    draft.Relocate(module().source().path, error.location);
    errors.push_back(std::move(error));
  }
  // An error in what was typed is the cause of any other.
  if (std::ranges::any_of(
          errors, [](const Diagnostic& it) { return it.location.line > 0; }))
    return errors;
  // A value in the host must be read as it was written.
  const Declarations& declarations = analysis_->declarations();
  for (const auto& [number, binding] : scope.bindings) {
    if (!scope.IsLive(number)) continue;
    const Signature* fetcher =
        declarations.FindFunction(NameOf(FetcherOf(number)));
    if (fetcher != nullptr &&
        TypeImprint(fetcher->result, declarations).text == binding.imprint)
      continue;
    return std::vector{MakeDiagnostic(
        Code::kTypeMismatch, {},
        absl::StrCat(Quoted(binding.name), " holds a ",
                     Quoted(Print(binding.type, {})),
                     ", and that type would no longer be what it was"),
        absl::StrCat("first let go of it, and of any function that reads it, "
                     "with `:forget ",
                     binding.name, "`"))};
  }
  return errors;
}

absl::StatusOr<bool> Session::Accepts(const Draft& draft, const Scope& scope) {
  ASSIGN_OR_RETURN(std::vector<Diagnostic> errors, Check(draft, scope));
  if (errors.empty()) {
    analysis_->Evaluate();
    ASSIGN_OR_RETURN(errors, Check(draft, scope));
  }
  return !PrintDiagnostics(std::move(errors), folder_);
}

absl::Status Session::Declare(const EntryText& entry) {
  std::vector<Diagnostic> errors;
  SyntaxModule syntax =
      Parse({.path = "repl", .text = entry.text, .edition = edition_}, errors);
  for (Diagnostic& error : errors) error.location.line += entry.first_line - 1;
  for (const SyntaxNode* node : syntax.root->From(0)) {
    if (node->Is(SyntaxKind::kTest))
      errors.push_back(ErrorAt(entry, Code::kUnexpectedToken,
                               "a session has no tests",
                               "enter its condition by itself"));
    if (node->Is(SyntaxKind::kUseJava))
      errors.push_back(ErrorAt(entry, Code::kUnexpectedToken,
                               "a session runs natively, and has no Java", ""));
  }
  if (PrintDiagnostics(std::move(errors), folder_)) return absl::OkStatus();
  Scope scope = scope_;
  scope.Declare(syntax, entry);
  ASSIGN_OR_RETURN(bool is_sound, Accepts(Compose(scope), scope));
  if (!is_sound) return absl::OkStatus();
  scope_ = std::move(scope);
  Outline outline(syntax);
  for (const Entry& declared : outline.entries()) {
    auto checked = std::ranges::find(module().outline.entries(), declared.name,
                                     &Entry::name);
    if (declared.Is(Entry::Kind::kImpl) ||
        checked == module().outline.entries().end())
      continue;
    RETURN_IF_ERROR(
        PrintOutput(Describe(*checked, analysis_->declarations()).text + "\n"));
  }
  return absl::OkStatus();
}

absl::Status Session::Forget(const std::string& name) {
  Scope scope = scope_;
  if (!scope.Forget(name))
    return Failure("nothing here is called ", Quoted(name));
  ASSIGN_OR_RETURN(bool is_sound, Accepts(Compose(scope), scope));
  if (is_sound) scope_ = std::move(scope);
  return absl::OkStatus();
}

// Checks the entry as a lambda, whose effects and result need no declaring.
absl::StatusOr<std::optional<Session::Inferred>> Session::Infer(
    const EntryText& entry, const Statements& statements) {
  if (statements.returns) {
    PrintDiagnostics({ErrorAt(entry, Code::kUnexpectedToken,
                              "there is no function here to return from", "")},
                     folder_);
    return std::nullopt;
  }
  Draft draft = Compose(scope_);
  draft.WriteFor(entry, absl::StrCat("fn ", kEntryName, "() -> Unit = {"));
  draft.Write("let dawn_whole = () => {");
  Inferred inferred{statements.bound};
  for (int fetched :
       scope_.WriteFetches(NamesIn(entry.text, edition_), true, draft)) {
    const Binding& binding = scope_.bindings.at(fetched);
    if (binding.is_mutable && std::ranges::count(statements.bound, binding.name,
                                                 &Statements::Bound::name) == 0)
      inferred.names.push_back({binding.name, true});
  }
  // In a block of its own, it may bind those names again.
  draft.Write("{");
  draft.Quote(entry, statements.leading);
  // The index has the type at each mention of a local.
  std::vector<int> offsets;
  auto mention = [&](const std::string& name) {
    draft.Write("let _ = " + name);
    offsets.push_back(static_cast<int>(draft.text().size() - name.size() - 1));
  };
  for (const Statements::Bound& bound : inferred.names) mention(bound.name);
  if (statements.last) draft.Quote(entry, *statements.last);
  draft.Write("} }");
  mention("dawn_whole");
  draft.Write("}");
  ASSIGN_OR_RETURN(bool is_sound, Accepts(draft, scope_));
  if (!is_sound) return std::nullopt;
  const std::vector<Mention>& mentions = module().index.mentions;
  for (int offset : offsets) {
    auto found = std::ranges::find_if(mentions, [&](const Mention& it) {
      return it.span.begin == offset && it.type != nullptr;
    });
    if (found == mentions.end())
      return Failure("the brackets of this entry do not match");
    inferred.types.push_back(found->type);
  }
  inferred.whole = inferred.types.back();
  return inferred;
}

absl::Status Session::TellType(const EntryText& expression) {
  ASSIGN_OR_RETURN(std::optional<Inferred> inferred,
                   Infer(expression, Statements(expression, edition_)));
  if (!inferred) return absl::OkStatus();
  return PrintOutput(absl::StrCat(Print(inferred->whole->result(), {}),
                                  Print(inferred->whole->row, {}), "\n"));
}

// A type of the session's own that has no `Show` is given one, where that
// helps.
absl::Status Session::ChooseShows(Scope& scope, std::vector<Outcome>& outcomes,
                                  std::set<Symbol>& shown) {
  for (Outcome& outcome : outcomes) {
    if (!outcome.is_told) continue;
    std::set<Symbol> more = shown;
    for (Symbol name :
         TypeImprint(outcome.type, analysis_->declarations()).named) {
      if (ModuleOf(name) == module_name_ &&
          std::ranges::count(scope.declarations,
                             absl::StrCat("Show[", ShortName(name), "]"),
                             &Declared::key) == 0)
        more.insert(name);
    }
    for (const std::set<Symbol>& tried : {shown, more}) {
      if (outcome.has_show) break;
      Draft draft = Compose(scope, tried);
      draft.Write(absl::StrCat("fn ", kEntryName,
                               "() -> String = ", kPrinterName, ".shown(",
                               FetcherOf(outcome.binding), "())"));
      ASSIGN_OR_RETURN(std::vector<Diagnostic> errors, Check(draft, scope));
      outcome.has_show = errors.empty();
      if (outcome.has_show) shown = tried;
    }
  }
  return absl::OkStatus();
}

void Session::WriteEntry(const EntryText& entry, const Statements& statements,
                         const Inferred& inferred,
                         const std::vector<Outcome>& outcomes,
                         const std::vector<int>& released,
                         const std::string& io, Draft& draft) const {
  // With no lambda around it, an effect that nothing handles is reported where
  // it is performed.
  std::vector<Symbol> served(inferred.whole->row.labels.begin(),
                             inferred.whole->row.labels.end());
  if (!std::ranges::all_of(served, IsServed)) served.clear();
  std::string opening;
  for (Symbol label : served)
    absl::StrAppend(&opening, io, ".with_",
                    absl::AsciiStrToLower(ShortName(label)), "_real(() => ");
  draft.WriteFor(entry, absl::StrCat("fn ", kEntryName,
                                     "() -> Unit !io = ", opening, "{"));
  scope_.WriteFetches(NamesIn(entry.text, edition_), true, draft);
  draft.Write("{");
  draft.Quote(entry, statements.leading);
  draft.Write("{");
  if (statements.last) {
    draft.Write(HasValue(inferred.whole->result())
                    ? absl::StrCat("let ", kLastValue, " = {")
                    : "{");
    draft.Quote(entry, *statements.last);
    draft.Write("}");
  }
  for (const Outcome& outcome : outcomes) {
    draft.Write(
        absl::StrCat(KeeperOf(outcome.binding), "(", outcome.name, ")"));
    if (!outcome.is_told) continue;
    std::string value =
        outcome.has_show
            ? absl::StrCat("${", kPrinterName, ".shown(", outcome.name, ")}")
        : outcome.type->Is(TypeKind::kFunction) ? "<function>"
                                                : "<no Show>";
    draft.Write(absl::StrCat(kPrinterName, ".tell(\"", outcome.name, ": ",
                             Print(outcome.type, {}), " = ", value, "\")"));
  }
  for (int binding : released) draft.Write(KeeperOf(binding) + "(())");
  draft.Write("} } }" + std::string(served.size(), ')'));
}

absl::StatusOr<bool> Session::Execute(const Draft& draft, const Scope& scope) {
  std::vector<Record> records;
  std::set<std::string> packages;
  for (Module* one : analysis_->modules()) {
    packages.insert(one->source().package.str());
    CoreModule core = analysis_->Lowered(*one);
    for (Function& function : core.functions()) {
      if (function.role == Role::kMain) function.role = Role::kOrdinary;
      if (function.name == NameOf(kEntryName)) function.role = Role::kMain;
      // A backtrace shows only what was typed.
      if (one->name() == kPrinterName) function.location = {};
    }
    if (one->file == file_) draft.Relocate(one->source(), core);
    records.push_back(Encode(core));
  }
  Part part;
  for (const auto& [number, binding] : scope.bindings) {
    Symbol slot(absl::StrCat(number));
    part.keeps.push_back({NameOf(KeeperOf(number)), slot});
    part.fetches.push_back({NameOf(FetcherOf(number)), slot});
  }
  ErrorLog errors;
  ASSIGN_OR_RETURN(bool has_returned, runner_.Run(std::move(records), packages,
                                                  std::move(part), errors));
  errors.Print();
  return has_returned;
}

absl::Status Session::Run(const EntryText& entry) {
  Statements statements(entry, edition_);
  ASSIGN_OR_RETURN(std::optional<Inferred> inferred, Infer(entry, statements));
  if (!inferred) return absl::OkStatus();

  Scope scope = scope_;
  std::vector<Outcome> outcomes;
  auto bind = [&](const Statements::Bound& bound, Type type, bool is_told) {
    std::erase_if(outcomes,
                  [&](const Outcome& it) { return it.name == bound.name; });
    int number = scope.visible[bound.name] = scope.next_binding++;
    scope.bindings[number] = {
        bound.name, bound.is_mutable, type,
        TypeImprint(type, analysis_->declarations()).text};
    outcomes.push_back({bound.name, type, number, is_told});
  };
  for (size_t i = 0; i < inferred->names.size(); ++i)
    bind(inferred->names[i], inferred->types[i], i < statements.bound.size());
  if (statements.last && HasValue(inferred->whole->result()))
    bind({kLastValue}, inferred->whole->result(), true);
  std::set<Symbol> shown;
  RETURN_IF_ERROR(ChooseShows(scope, outcomes, shown));

  // The entry may still read what it shadows, so that is let go after it.
  std::vector<int> released;
  for (const auto& [number, binding] : scope.bindings) {
    if (!scope.IsLive(number)) released.push_back(number);
  }
  Scope during = scope;
  during.declarations.push_back({});
  for (const auto& [name, number] : scope_.visible)
    during.declarations.back().captured.insert(number);
  Draft draft = Compose(during, shown);
  WriteEntry(entry, statements, *inferred, outcomes, released,
             during.imports.AliasOf("std/io"), draft);
  ASSIGN_OR_RETURN(bool is_sound, Accepts(draft, during));
  if (!is_sound) return absl::OkStatus();
  ASSIGN_OR_RETURN(bool has_returned, Execute(draft, during));
  if (!has_returned) return absl::OkStatus();
  for (int number : released) scope.bindings.erase(number);
  scope_ = std::move(scope);
  return absl::OkStatus();
}

}  // namespace dawn
