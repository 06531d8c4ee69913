#include "drivers/doc/manual.h"

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "absl/strings/str_replace.h"
#include "drivers/analysis/doc_links.h"
#include "drivers/analysis/mentions.h"
#include "ir-schema/std_table.h"
#include "passes/check/names/names.h"

namespace dawn {

bool Page::is_prelude() const { return module->name() == Std::kPreludeModule; }
bool Page::is_std() const { return module->source().package == kStdPackage; }

Manual::Manual(Analysis& analysis, Edition edition) : analysis_(analysis) {
  for (const Module* module : analysis.modules()) {
    if (!IsInternalModule(module->name()) ||
        module->name() == Std::kPreludeModule)
      pages_.push_back(PageFor(*module, edition));
  }
  std::ranges::sort(pages_, {}, [](const Page& page) {
    return std::tuple(page.is_std(), !page.module->source().is_local,
                      !page.is_prelude(), page.path);
  });
  for (const Page& page : pages_) {
    homes_[{Referent::Sort::kModule, page.module->name()}] = &page;
    for (const Item& item : page.items)
      ForEachShown(*item.entry,
                   [&](const Entry& entry) { homes_[entry.referent] = &page; });
  }
  for (Page& page : pages_) {
    for (const Module* module : analysis.modules()) {
      if (module == page.module ||
          (page.is_prelude() && IsInternalToStd(module->name())))
        AddImpls(*module, page);
    }
  }
}

Page Manual::PageFor(const Module& module, Edition edition) const {
  const std::string& name = module.name().str();
  Page page{ModulePath(module.name()), &module};
  if (page.is_prelude() || (module.source().is_local && !page.is_std()))
    page.path = name.substr(name.find(':') + 1);
  page.use_path = page.path;
  for (const auto& [alias, root] : analysis_.module_roots()) {
    if (alias.empty() || page.is_std() || module.source().is_local) continue;
    std::string within = name.substr(name.find(':') + 1);
    if (std::error_code error; std::filesystem::equivalent(
            absl::StrCat(root, "/", within, ".dawn"), module.file, error))
      page.use_path = absl::StrCat(alias, "/", within);
  }
  // What the module offers depends on the edition, and may be written
  // elsewhere.
  for (const NameTable& table :
       analysis_.exports().Of(module.name(), edition).tables) {
    for (const auto& [unused, entity] : table) {
      const Entry* entry = analysis_.FindEntry(Referent::Of(entity));
      if (entity.tag < 0 && entry != nullptr && entry->owner == nullptr &&
          entry->visibility == Visibility::kPublic)
        page.items.push_back({analysis_.Find(ModuleOf(entity.name())), entry});
    }
  }
  std::ranges::sort(page.items, {}, [&](const Item& item) {
    return std::tuple(item.home != &module, item.home->name(),
                      item.entry->span.begin);
  });
  return page;
}

void Manual::AddImpls(const Module& home, Page& page) const {
  auto is_shown = [&](Symbol name) {
    return PageOf({Referent::Sort::kType, name}) != nullptr;
  };
  for (const Impl& impl : declarations().FindModule(home.name())->impls) {
    // Every type has these two unless it says otherwise.
    bool is_implied =
        (impl.trait == Std::kEqTrait || impl.trait == Std::kHashTrait) &&
        impl.methods[0] == MethodOrigin::kDerived;
    if (!is_implied && is_shown(impl.trait) &&
        (!impl.subject->Is(TypeKind::kNamed) || is_shown(impl.subject->name)))
      page.impls.push_back(&impl);
  }
}

const Page& Manual::prelude() const {
  return *PageOf({Referent::Sort::kModule, NameOf(Std::kPreludeModule)});
}

const Page* Manual::PageOf(const Referent& referent) const {
  auto found = homes_.find(referent);
  return found == homes_.end() ? nullptr : found->second;
}

std::vector<Link> Manual::LinksIn(const std::string& doc,
                                  const Module& home) const {
  constexpr int kBracketSize = 2;
  std::vector<Link> links;
  for (Span span : LinkedNames(doc)) {
    std::string name = doc.substr(span.begin, span.end - span.begin);
    Referent target = ResolvePath(analysis_, home, name);
    links.push_back({{span.begin - kBracketSize, span.end + kBracketSize},
                     name,
                     target,
                     !target.exists() && !IsBuiltinTypeName(Symbol(name))});
  }
  return links;
}

std::vector<Diagnostic> Manual::BrokenLinks() const {
  std::vector<Diagnostic> errors;
  auto check = [&](const std::string& doc, const Module& home, int offset) {
    const Source& source = home.source();
    for (const Link& link : LinksIn(doc, home)) {
      if (!link.is_broken || Has(source.edition, Feature::kUncheckedDocLinks))
        continue;
      std::string written = "[`" + link.name + "`]";
      auto begin =
          static_cast<int>(offset == 0 ? source.text.find(written)
                                       : source.text.rfind(written, offset));
      errors.push_back(MakeDiagnostic(
          Code::kUndefinedName,
          Reporter(source.path, source.text)
              .Locate({begin, begin + static_cast<int>(written.size())}),
          absl::StrCat("this links to ", Quoted(link.name),
                       ", which is not in scope"),
          "a link sees what the module's code sees; for plain code, drop the "
          "brackets"));
    }
  };
  for (const Page& page : pages_) {
    if (!page.module->source().is_local) continue;
    check(page.module->outline.doc(), *page.module, 0);
    for (const Item& item : page.items)
      ForEachShown(*item.entry, [&](const Entry& entry) {
        check(entry.doc, *item.home, entry.span.begin);
      });
  }
  return errors;
}

std::vector<const Entry*> ShownMembers(const Entry& entry) {
  std::vector<const Entry*> members;
  for (const Entry& member : entry.members) {
    if (!entry.is_sealed && !member.Is(Entry::Kind::kParameter))
      members.push_back(&member);
  }
  return members;
}

void ForEachShown(const Entry& entry,
                  absl::FunctionRef<void(const Entry&)> visit) {
  visit(entry);
  for (const Entry* member : ShownMembers(entry)) ForEachShown(*member, visit);
}

std::string DottedName(const Entry& entry) {
  return entry.owner == nullptr
             ? entry.name.str()
             : DottedName(*entry.owner) + "." + entry.name.str();
}

std::vector<std::string> ExamplesOf(const Item& item) {
  std::vector<std::string> examples;
  for (const Entry& test : item.home->outline.entries()) {
    absl::string_view title = item.home->TextOf(test.name_span);
    if (test.Is(Entry::Kind::kTest) &&
        item.entry->name == title.substr(0, title.find('.')))
      examples.push_back(absl::StrCat("test ", item.home->TextOf(test.span)));
  }
  return examples;
}

std::string Summary(const std::string& doc) {
  if (doc.starts_with("```")) return "";
  size_t end = std::min(doc.find("\n\n"), doc.find("\n```"));
  std::string text = absl::StrReplaceAll(doc.substr(0, end), {{"\n", " "}});
  bool is_code = false;
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] == '`') is_code = !is_code;
    if (!is_code && text[at] == '.' && text[at + 1] == ' ')
      return text.substr(0, at + 1);
  }
  return text;
}

}  // namespace dawn
