#include "drivers/doc/usage.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_cat.h"

namespace dawn {
namespace {

const Entry& TopOf(const Entry& entry) {
  return entry.owner == nullptr ? entry : TopOf(*entry.owner);
}

bool IsInPrelude(const Manual& manual, const Entry& entry) {
  return std::ranges::count(manual.prelude().items, &TopOf(entry),
                            &Item::entry) > 0;
}

bool Mentions(Type type, Type part) {
  return type == part || std::ranges::any_of(type->arguments, [&](Type inner) {
           return Mentions(inner, part);
         });
}

}  // namespace

std::string UseLine(const Manual& manual, const Entry& entry) {
  const Page* page = manual.PageOf(entry.referent);
  if (page == nullptr || IsInPrelude(manual, entry)) return "";
  if (entry.referent.Is(Referent::Sort::kValue)) return "use " + page->use_path;
  return absl::StrCat("use ", page->use_path, ".{", TopOf(entry).name.str(),
                      "}");
}

std::string NameInCode(const Manual& manual, const Entry& entry) {
  const Page* page = manual.PageOf(entry.referent);
  if (page == nullptr || IsInPrelude(manual, entry) ||
      !entry.referent.Is(Referent::Sort::kValue))
    return entry.name.str();
  return page->alias() + "." + entry.name.str();
}

Handlers::Handlers(const Manual& manual) : manual_(manual) {
  // A function whose result is not its body's may only store the body, so it
  // counts where there is no other.
  absl::flat_hash_map<Symbol, std::vector<const Entry*>> doubtful;
  for (const Page& page : manual.pages()) {
    for (const Item& item : page.items) {
      const Signature* function =
          manual.declarations().FindFunction(item.entry->referent.name);
      if (function == nullptr || manual.PageOf(item.entry->referent) != &page)
        continue;
      for (const Parameter& parameter : function->parameters) {
        Type body = parameter.type;
        if (!body->Is(TypeKind::kFunction)) continue;
        bool gives_result = body->result()->has_parameter &&
                            Mentions(function->result, body->result());
        for (Symbol effect : body->row.labels.Without(function->row.labels)) {
          std::vector<const Entry*>& found =
              (gives_result ? by_effect_ : doubtful)[effect];
          if (found.empty() || found.back() != item.entry)
            found.push_back(item.entry);
        }
      }
    }
  }
  by_effect_.merge(doubtful);
  for (auto& found : by_effect_) {
    const Page* home = manual.PageOf({Referent::Sort::kType, found.first});
    std::ranges::stable_sort(found.second, {}, [&](const Entry* handler) {
      const Page* page = manual.PageOf(handler->referent);
      return std::tuple(page != home, !page->is_std());
    });
  }
}

std::vector<Handlers::Need> Handlers::NeededBy(const Entry& entry) const {
  std::vector<Symbol> effects;
  if (entry.Is(Entry::Kind::kEffect)) {
    effects = {entry.referent.name};
  } else if (const Signature* function =
                 manual_.declarations().FindFunction(entry.referent.name)) {
    effects.assign(function->row.labels.begin(), function->row.labels.end());
  }
  std::ranges::sort(effects, {}, [](Symbol name) { return name.str(); });
  std::vector<Need> needs;
  for (Symbol name : effects) {
    const Entry* effect = manual_.FindEntry({Referent::Sort::kType, name});
    if (effect == nullptr) continue;
    auto found = by_effect_.find(name);
    needs.push_back({effect});
    if (found != by_effect_.end()) needs.back().handlers = found->second;
  }
  return needs;
}

}  // namespace dawn
