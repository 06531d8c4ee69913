#include "drivers/lsp/navigation.h"

#include <algorithm>
#include <set>

#include "drivers/analysis/describe.h"
#include "drivers/analysis/mentions.h"
#include "passes/lib/lexer.h"
#include "passes/lib/text.h"

namespace dawn {
namespace {

using Sort = Referent::Sort;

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

// `P { x }` names both a field and a local, and only one of them changes.
std::string Replacement(const Place& place, const Referent& renamed,
                        const std::string& name) {
  std::vector<const Mention*> both =
      MentionsAt(*place.module, place.span.begin);
  if (both.size() < 2) return name;
  absl::string_view old = place.module->TextOf(place.span);
  return both[0]->referent == renamed ? absl::StrCat(old, ": ", name)
                                      : absl::StrCat(name, ": ", old);
}

std::string Edited(const FileEdits& file) {
  std::string text = file.text;
  for (auto edit = file.edits.rbegin(); edit != file.edits.rend(); ++edit)
    text.replace(edit->span.begin, edit->span.end - edit->span.begin,
                 edit->text);
  return text;
}

// What a rename must keep: the errors, and how often each thing is mentioned.
struct Meaning {
  std::vector<std::string> errors;
  std::multiset<int> mention_counts;
};

Meaning MeaningOf(Workspace& workspace) {
  Meaning meaning;
  for (const Analysis* analysis : workspace.Refresh()) {
    absl::flat_hash_map<Referent, int> counts;
    for (const Module* module : analysis->modules()) {
      for (const Diagnostic& error : module->check_errors)
        meaning.errors.push_back(error.message);
      for (const Mention& mention : module->index.mentions)
        ++counts[mention.referent];
    }
    for (const auto& [referent, count] : counts)
      meaning.mention_counts.insert(count);
  }
  return meaning;
}

absl::Status CheckRenamed(Workspace& workspace,
                          const std::map<std::string, FileEdits>& files,
                          const std::string& name) {
  Meaning before = MeaningOf(workspace);
  Meaning after;
  UnsavedFiles texts;
  for (const auto& [file, edits] : files) texts[file] = Edited(edits);
  workspace.Suppose(texts, [&] { after = MeaningOf(workspace); });
  if (after.errors.size() > before.errors.size()) {
    auto fresh = std::ranges::mismatch(before.errors, after.errors).in2;
    return Failure("with that name there would be an error: ", *fresh);
  }
  if (after.errors.size() == before.errors.size() &&
      after.mention_counts != before.mention_counts)
    return Failure(Quoted(name),
                   " would hide another name, or be hidden by one");
  return absl::OkStatus();
}

}  // namespace

std::string CodeFor(const Unit& unit, const Mention& mention) {
  if (mention.referent.Is(Sort::kModule))
    return "use " + ModulePath(mention.referent.name);
  absl::string_view name = unit.module.TextOf(mention.span);
  if (mention.type != nullptr && !mention.type->has_error)
    return absl::StrCat(name, ": ", Print(mention.type, *mention.generics));
  const Entry* entry = unit.analysis.FindEntry(mention.referent);
  return entry == nullptr ? std::string(name)
                          : Describe(*entry, unit.analysis.declarations()).text;
}

std::string DocFor(Analysis& analysis, const Referent& referent) {
  if (referent.Is(Sort::kModule)) {
    const Module* module = analysis.Find(referent.name);
    return module == nullptr ? "" : module->outline.doc();
  }
  const Entry* entry = analysis.FindEntry(referent);
  if (entry == nullptr) return "";
  bool borrows = entry->doc.empty() && entry->owner != nullptr &&
                 !entry->Is(Entry::Kind::kParameter) &&
                 !entry->Is(Entry::Kind::kField);
  return borrows ? entry->owner->doc : entry->doc;
}

std::optional<Hover> HoverAt(const Unit& unit, int offset) {
  std::vector<const Mention*> mentions = MentionsAt(unit.module, offset);
  if (mentions.empty()) return std::nullopt;
  const Mention& mention = *mentions[0];
  std::string doc = DocFor(unit.analysis, mention.referent);
  // An impl's method may have more to say than the trait's.
  for (const Entry* entry : unit.module.outline.all()) {
    if (entry->name_span.begin == mention.span.begin && !entry->doc.empty())
      doc = entry->doc;
  }
  return Hover{mention.span,
               absl::StrCat("```dawn\n", CodeFor(unit, mention), "\n```",
                            doc.empty() ? "" : "\n\n", doc)};
}

std::optional<Place> DefinitionOf(Analysis& analysis,
                                  const Referent& referent) {
  const Module* module = analysis.Find(ModuleOf(referent.name));
  if (module == nullptr) return std::nullopt;
  if (referent.Is(Sort::kModule)) return Place{module, {}};
  if (const Entry* entry = module->outline.Find(referent))
    return Place{module, entry->name_span};
  for (const Mention& mention : module->index.mentions) {
    if (mention.referent == referent && mention.span.begin == referent.binder)
      return Place{module, mention.span};
  }
  return std::nullopt;
}

std::vector<Place> ReferencesTo(Workspace& workspace, const Unit& unit,
                                const Referent& referent) {
  const Module* home = unit.analysis.Find(ModuleOf(referent.name));
  std::map<std::pair<std::string, int>, Place> places;
  for (Analysis* analysis : workspace.Refresh()) {
    const Module* same = analysis->Find(ModuleOf(referent.name));
    if (home == nullptr || same == nullptr || same->file != home->file)
      continue;
    for (const Module* module : analysis->modules()) {
      for (const Mention& mention : module->index.mentions) {
        if (mention.referent == referent)
          places.emplace(std::pair(module->file, mention.span.begin),
                         Place{module, mention.span});
      }
    }
  }
  std::vector<Place> sorted;
  sorted.reserve(places.size());
  for (const auto& [key, place] : places) sorted.push_back(place);
  return sorted;
}

absl::StatusOr<Mention> FindRenamed(const Unit& unit, int offset) {
  std::vector<const Mention*> mentions = MentionsAt(unit.module, offset);
  if (mentions.empty())
    return Failure("there is no name of a declaration here");
  const Mention& mention = *mentions[0];
  absl::string_view name = unit.module.TextOf(mention.span);
  if (mention.referent.Is(Sort::kModule))
    return Failure(
        "a module is named by its file: move that, or import it with `as`");
  std::optional<Place> definition =
      DefinitionOf(unit.analysis, mention.referent);
  bool is_import_name =
      definition && definition->module->TextOf(definition->span) != name;
  if (!definition ||
      (!is_import_name && !definition->module->source().is_local))
    return Failure(Quoted(name), " is declared outside this project");
  if (mention.referent.Is(Sort::kValue) && name == "main" &&
      unit.module.source().is_entry)
    return Failure("a program starts at `main`");
  return mention;
}

absl::StatusOr<std::map<std::string, FileEdits>> Rename(
    Workspace& workspace, const Unit& unit, int offset,
    const std::string& name) {
  ASSIGN_OR_RETURN(Mention renamed, FindRenamed(unit, offset));
  std::string old(unit.module.TextOf(renamed.span));
  RETURN_IF_ERROR(CheckNewName(old, name, unit.module.source().edition));
  // A name that `as` gave belongs to its module alone.
  const Entry* entry = unit.analysis.FindEntry(renamed.referent);
  bool is_import_name = entry != nullptr && entry->name != old;
  std::map<std::string, FileEdits> files;
  for (const Place& place : ReferencesTo(workspace, unit, renamed.referent)) {
    if (place.module->TextOf(place.span) != old ||
        (is_import_name && place.module->file != unit.module.file))
      continue;
    FileEdits& file = files[place.module->file];
    if (file.edits.empty()) file.text = place.module->source().text;
    file.edits.push_back(
        {place.span, Replacement(place, renamed.referent, name)});
  }
  RETURN_IF_ERROR(CheckRenamed(workspace, files, name));
  return files;
}

}  // namespace dawn
