#include "drivers/lsp/rename.h"

#include <algorithm>
#include <climits>
#include <map>
#include <tuple>

#include "absl/strings/match.h"
#include "drivers/analysis/mentions.h"
#include "drivers/lsp/navigation.h"
#include "ir-schema/syntax/views.h"
#include "passes/lib/base/text.h"
#include "passes/lib/lexer/lexer.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

using Sort = Referent::Sort;
// By file.
using Plan = std::map<std::string, BufferEdits>;

// What is asked for, in terms that outlive an analysis.
struct Renaming {
  Referent referent;
  std::string old_name;
  std::string new_name;
  // The module that declares it, or gives it this name with `as`.
  Symbol module;
  std::string file;
  // Whether no other module can have this name for it.
  bool stays_in_module = false;
  // Of a local or a parameter: the declaration that it is in.
  std::optional<Span> declaration;
};

absl::Status CheckNewName(absl::string_view old, const std::string& name,
                          Edition edition) {
  Reporter unheard(name, name);
  std::vector<Token> tokens = Lex(name, edition, unheard);
  bool is_upper = StartsUpper(old);
  if (tokens[0].kind == TokenKind::kKeyword)
    return Failure(Quoted(name), " is a keyword");
  if (tokens[0].text != name || name == "_" ||
      tokens[0].kind != (is_upper ? TokenKind::kUpperName : TokenKind::kName))
    return Failure(
        Quoted(name), " cannot replace ", Quoted(old),
        ": it must be one name that starts with ",
        is_upper ? "an upper-case letter" : "a lower-case letter or `_`");
  return absl::OkStatus();
}

// Whether an `as` of the module gives that name.
bool IsImportName(const Module& module, absl::string_view name) {
  auto gives = [&](const SyntaxNode* node) {
    return UseItemSyntax(*node).alias.text == name;
  };
  return std::ranges::any_of(
      module.syntax.root->children, [&](const SyntaxNode* use) {
        return use->Is(SyntaxKind::kUse) &&
               (UseSyntax(*use).alias.text == name ||
                std::ranges::any_of(UseSyntax(*use).items.children, gives));
      });
}

bool IsModulePath(const Module& module, int offset) {
  return std::ranges::any_of(
      module.syntax.root->children, [&](const SyntaxNode* use) {
        return use->Is(SyntaxKind::kUse) && use->span.begin == offset;
      });
}

// The text from the start of a top-level declaration to that of the next.
Span DeclarationAround(const Module& module, int offset) {
  Span span{0, INT_MAX};
  for (const SyntaxNode* node : module.syntax.root->children) {
    if (node->span.begin <= offset) {
      span.begin = node->span.begin;
    } else {
      span.end = std::min(span.end, node->span.begin);
    }
  }
  return span;
}

Renaming Describe(const Unit& unit, const Mention& mention,
                  const std::string& name) {
  std::string old(unit.module.TextOf(mention.span));
  const Entry* entry = unit.analysis.FindEntry(mention.referent);
  if (mention.referent.Is(Sort::kModule) ||
      (entry != nullptr && entry->name != old))
    return {mention.referent, old, name, unit.module.name(),
            unit.module.file, true};
  Place home = DefinitionOf(unit.analysis, mention.referent)
                   .value_or(Place{&unit.module, mention.span});
  Renaming renaming{
      mention.referent, old, name, home.module->name(), home.module->file,
      entry == nullptr};
  if (entry == nullptr || entry->Is(Entry::Kind::kParameter))
    renaming.declaration = DeclarationAround(*home.module, home.span.begin);
  return renaming;
}

// `P { x }` names both a field and a local, and only one of them changes.
std::string Replacement(const Place& place, const Renaming& renaming) {
  std::vector<const Mention*> both =
      MentionsAt(*place.module, place.span.begin);
  if (both.size() < 2) return renaming.new_name;
  return both[0]->referent == renaming.referent
             ? absl::StrCat(renaming.old_name, ": ", renaming.new_name)
             : absl::StrCat(renaming.new_name, ": ", renaming.old_name);
}

// The line of a word that is spelled as the old name, and whose meaning an
// error hides. 0 when there is none.
int FindDoubtfulLine(const Module& module, const Renaming& renaming) {
  const Source& source = module.source();
  bool is_home = module.file == renaming.file;
  if (module.is_sound || !source.is_local ||
      (renaming.stays_in_module && !is_home))
    return 0;
  Reporter lines(source.path, source.text);
  std::vector<Token> tokens = Lex(source.text, source.edition, lines);
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    int at = tokens[i].span.begin;
    if (tokens[i].text != renaming.old_name ||
        tokens[i].kind == TokenKind::kText || !MentionsAt(module, at).empty())
      continue;
    // Outside its function, a parameter can only be an argument's name.
    const std::optional<Span>& within = renaming.declaration;
    if (!within || (is_home && within->begin <= at && at < within->end) ||
        (!renaming.stays_in_module && tokens[i + 1].Is(":")))
      return lines.LineOf(at);
  }
  return 0;
}

absl::Status CheckNoneHidden(const Analysis& analysis,
                             const Renaming& renaming) {
  auto refuse = [&](const Location& place) {
    return Failure("an error hides whether the ", Quoted(renaming.old_name),
                   " in ", place.path,
                   place.line > 0 ? absl::StrCat(":", place.line) : "",
                   " is this one: mend that first");
  };
  for (const Module* module : analysis.modules()) {
    if (int line = FindDoubtfulLine(*module, renaming); line > 0)
      return refuse({module->source().path, line});
  }
  // A file that could not be loaded has no module.
  for (const auto& [file, error] : analysis.Errors()) {
    if (!renaming.stays_in_module && absl::EndsWith(file, ".dawn") &&
        analysis.FindFile(file) == nullptr &&
        absl::StrContains(ReadFile(file).value_or(""), renaming.old_name))
      return refuse({error.location.path});
  }
  return absl::OkStatus();
}

// What a rename must keep: the errors, and which mentions mean the same thing.
struct Meaning {
  std::vector<std::string> errors;
  // By analysis, file and offset. The local of `P { x }` comes before its
  // field.
  std::map<std::tuple<size_t, std::string, int>, std::vector<Referent>> names;
};

Meaning MeaningOf(Workspace& workspace) {
  Meaning meaning;
  std::vector<Analysis*> analyses = workspace.Refresh();
  for (size_t i = 0; i < analyses.size(); ++i) {
    for (const Module* module : analyses[i]->modules()) {
      for (const auto* errors :
           {&module->syntax_errors, &module->check_errors}) {
        for (const Diagnostic& error : *errors)
          meaning.errors.push_back(error.message);
      }
      for (const Mention& mention : module->index.mentions)
        meaning.names[{i, module->file, mention.span.begin}].push_back(
            mention.referent);
    }
  }
  return meaning;
}

// Whether two mentions mean one thing afterwards exactly when they did before.
bool KeepsMeanings(const Meaning& before, Meaning& after, const Plan& plan) {
  using Key = std::pair<size_t, Referent>;
  absl::flat_hash_map<Key, Referent> forth;
  absl::flat_hash_map<Key, Referent> back;
  const Edits untouched;
  for (const auto& [place, was] : before.names) {
    const auto& [analysis, file, offset] = place;
    const Edits& edits = plan.contains(file) ? plan.at(file).edits : untouched;
    int moved = Moved(offset, edits);
    std::vector<Referent> is = after.names[{analysis, file, moved}];
    // `P { x }` may have become `P { x: y }`.
    auto local = after.names.upper_bound({analysis, file, moved});
    if (was.size() == 2 && is.size() == 1 && local != after.names.end())
      is.insert(is.begin(), local->second[0]);
    if (is.size() != was.size()) return false;
    for (size_t i = 0; i < was.size(); ++i) {
      if (forth.try_emplace({analysis, was[i]}, is[i]).first->second != is[i] ||
          back.try_emplace({analysis, is[i]}, was[i]).first->second != was[i])
        return false;
    }
  }
  return true;
}

absl::Status CheckRenamed(Workspace& workspace, const Plan& plan,
                          const std::string& name) {
  Meaning before = MeaningOf(workspace);
  Meaning after;
  UnsavedFiles texts;
  for (const auto& [file, buffer] : plan)
    texts[file] = Edited(buffer.text, buffer.edits);
  workspace.Suppose(texts, [&] { after = MeaningOf(workspace); });
  if (after.errors.size() > before.errors.size()) {
    auto fresh = std::ranges::mismatch(before.errors, after.errors).in2;
    return Failure("with that name there would be an error: ", *fresh);
  }
  if (!KeepsMeanings(before, after, plan))
    return Failure(Quoted(name),
                   " would hide another name, or be hidden by one");
  return absl::OkStatus();
}

absl::StatusOr<Plan> MakePlan(Workspace& workspace, const Renaming& renaming) {
  std::vector<Analysis*> analyses =
      AnalysesWith(workspace, renaming.module, renaming.file);
  for (const Analysis* analysis : analyses)
    RETURN_IF_ERROR(CheckNoneHidden(*analysis, renaming));
  Plan plan;
  for (const Place& place : ReferencesTo(analyses, renaming.referent)) {
    const Module& module = *place.module;
    if (module.TextOf(place.span) != renaming.old_name ||
        (renaming.stays_in_module && module.file != renaming.file) ||
        IsModulePath(module, place.span.begin))
      continue;
    BufferEdits& buffer = plan[module.file];
    if (buffer.edits.empty())
      buffer = {workspace.UriOf(module.file), module.source().text};
    buffer.edits.push_back({place.span, Replacement(place, renaming)});
  }
  RETURN_IF_ERROR(CheckRenamed(workspace, plan, renaming.new_name));
  return plan;
}

// The edits for a buffer of a file that the plan reads from another buffer.
absl::StatusOr<BufferEdits> EditsOfTwin(Workspace& workspace,
                                        const Document& twin,
                                        const Renaming& renaming, Plan plan) {
  if (!workspace.IsAnalysed(twin)) {
    // A local is known by its offset, which says nothing of another text.
    absl::StatusOr<Plan> own = Plan();
    if (!renaming.referent.Is(Sort::kLocal))
      workspace.LookThrough(twin, [&] { own = MakePlan(workspace, renaming); });
    ASSIGN_OR_RETURN(plan, std::move(own));
  }
  BufferEdits buffer = plan[twin.file];
  buffer.uri = twin.uri;
  return buffer;
}

}  // namespace

absl::StatusOr<Mention> FindRenamed(const Unit& unit, int offset) {
  std::vector<const Mention*> mentions = MentionsAt(unit.module, offset);
  if (mentions.empty())
    return Failure("there is no name of a declaration here");
  const Mention& mention = *mentions[0];
  absl::string_view name = unit.module.TextOf(mention.span);
  if (mention.referent.Is(Sort::kModule)) {
    if (IsImportName(unit.module, name) &&
        !IsModulePath(unit.module, mention.span.begin))
      return mention;
    return Failure(
        "a module is named by its file: move that, or import it with `as`");
  }
  std::optional<Place> definition =
      DefinitionOf(unit.analysis, mention.referent);
  if (definition && definition->module->TextOf(definition->span) != name &&
      IsImportName(unit.module, name))
    return mention;
  if (!definition || !definition->module->source().is_local)
    return Failure(Quoted(name), " is declared outside this project");
  if (mention.referent.Is(Sort::kValue) && name == "main" &&
      definition->module->source().is_entry)
    return Failure("a program starts at `main`");
  return mention;
}

absl::StatusOr<std::vector<BufferEdits>> Rename(Workspace& workspace,
                                                const Unit& unit, int offset,
                                                const std::string& name) {
  ASSIGN_OR_RETURN(Mention mention, FindRenamed(unit, offset));
  Renaming renaming = Describe(unit, mention, name);
  RETURN_IF_ERROR(
      CheckNewName(renaming.old_name, name, unit.module.source().edition));
  ASSIGN_OR_RETURN(Plan plan, MakePlan(workspace, renaming));
  std::vector<BufferEdits> buffers;
  for (const auto& [uri, document] : workspace.documents()) {
    if (!renaming.stays_in_module || document.file == renaming.file)
      RETURN_IF_ERROR(document.CheckInStep());
    if (uri == workspace.UriOf(document.file)) continue;
    ASSIGN_OR_RETURN(BufferEdits twin,
                     EditsOfTwin(workspace, document, renaming, plan));
    if (!twin.edits.empty()) buffers.push_back(std::move(twin));
  }
  for (auto& [file, buffer] : plan) buffers.push_back(std::move(buffer));
  return buffers;
}

}  // namespace dawn
