#include "drivers/doc/api_addresses.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace dawn {
namespace {

constexpr BasicTypeHome kBasicTypeHomes[] = {
    {"Int", "std/math", "A signed integer of 64 bits, which wraps."},
    {"Float", "std/float", "A floating-point number of 64 bits."},
    {"String", "std/str", "Unicode text, which never changes."},
    {"Bytes", "std/bytes", "A sequence of bytes, which never changes."},
    {"Bool", "prelude", "`true` or `false`."},
    {"Unit", "prelude", "The type of `()`, for when there is nothing to give."},
    {"Never", "prelude", "The result of a function that does not return."},
    {"Char", "std/char"},
    {"List", "std/list"},
    {"Loc", "std/loc"},
    {"Map", "std/map"},
    {"Option", "std/option"},
    {"Result", "std/result"},
    {"Set", "std/set"}};

}  // namespace

std::span<const BasicTypeHome> BasicTypeHomes() { return kBasicTypeHomes; }

ApiAddresses::ApiAddresses(const Manual& manual) : manual_(manual) {
  for (const Page& page : manual.pages()) {
    for (const BasicTypeHome& home : kBasicTypeHomes) {
      if (page.is_std() && page.path == home.module)
        basic_urls_[home.type] =
            FileOf(page) +
            (page.is_prelude() ? absl::StrCat("#type.", home.type) : "");
    }
    std::set<std::string> taken;
    for (const Item& item : page.items)
      ForEachShown(*item.entry, [&](const Entry& entry) {
        std::string plain =
            absl::StrCat(entry.KindName(), ".", DottedName(entry));
        std::string id = plain;
        for (int n = 2; !taken.insert(absl::AsciiStrToLower(id)).second; ++n)
          id = absl::StrCat(plain, "-", n);
        ids_[&entry] = id;
      });
  }
}

// A module's path has no `-`, so no page is another's, or the index.
std::string ApiAddresses::FileOf(const Page& page) const {
  if (page.items.empty() && !page.module->source().is_local) return "";
  std::string name = "mod-";
  for (char c : page.module->name().str()) {
    name += c == ':'                             ? "--"
            : absl::ascii_isalnum(c) || c == '_' ? std::string(1, c)
                                                 : "-";
  }
  return name + ".html";
}

std::string ApiAddresses::IdOf(const Entry& entry) const {
  return ids_.at(&entry);
}

std::string ApiAddresses::UrlOf(const Referent& referent) const {
  const Page* page = manual_.PageOf(referent);
  if (page == nullptr) return "";
  if (referent.Is(Referent::Sort::kModule)) return FileOf(*page);
  const Entry& entry = *manual_.FindEntry(referent);
  std::string module = page->is_prelude() && entry.is_type()
                           ? UrlOfBasicType(entry.name.str())
                           : "";
  return module.empty() ? FileOf(*page) + "#" + IdOf(entry) : module;
}

std::string ApiAddresses::UrlOfBasicType(const std::string& name) const {
  auto found = basic_urls_.find(name);
  return found == basic_urls_.end() ? "" : found->second;
}

std::map<std::string, std::string> ApiAddresses::UrlsByName() const {
  std::map<std::string, std::string> urls;
  auto add = [&](const std::string& name, const std::string& url) {
    auto [known, is_new] = urls.emplace(name, url);
    if (!is_new) known->second.clear();
  };
  for (const Page& page : manual_.pages()) {
    if (page.is_prelude()) continue;
    if (page.path != page.alias()) add(page.path, FileOf(page));
    for (const Item& item : page.items) {
      std::string url = UrlOf(item.entry->referent);
      add(page.alias() + "." + item.entry->name.str(), url);
      if (page.path != page.alias())
        add(page.path + "." + item.entry->name.str(), url);
    }
  }
  std::erase_if(urls, [](const auto& url) { return url.second.empty(); });
  return urls;
}

}  // namespace dawn
