#include "drivers/lsp/navigation.h"

#include <map>

#include "drivers/analysis/describe.h"
#include "drivers/analysis/mentions.h"

namespace dawn {
namespace {

using Sort = Referent::Sort;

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

std::vector<Analysis*> AnalysesWith(Workspace& workspace, Symbol module,
                                    const std::string& file) {
  std::vector<Analysis*> analyses = workspace.Refresh();
  std::erase_if(analyses, [&](Analysis* analysis) {
    const Module* same = analysis->Find(module);
    return same == nullptr || same->file != file;
  });
  return analyses;
}

std::vector<Place> ReferencesTo(const std::vector<Analysis*>& analyses,
                                const Referent& referent) {
  std::map<std::pair<std::string, int>, Place> places;
  for (const Analysis* analysis : analyses) {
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

}  // namespace dawn
