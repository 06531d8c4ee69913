// The public declarations of a program and its std, a page for each module.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "drivers/analysis/analysis.h"

namespace dawn {

struct Item {
  // Where it is written, which for the prelude is not the page's module.
  const Module* home;
  const Entry* entry;
};

struct Page {
  bool is_prelude() const;
  bool is_std() const;
  // What code calls the module after a `use`, such as "io".
  std::string alias() const { return path.substr(path.rfind('/') + 1); }

  // Such as "std/io", or "prelude".
  std::string path;
  const Module* module;
  // The same, but with the name that the target's manifest gives the package.
  std::string use_path;
  std::vector<Item> items;
  std::vector<const Impl*> impls;
};

// A [`name`] in a doc comment (spec 1.2).
struct Link {
  Span span;
  std::string name;
  // Nothing for a type of the compiler's, and for a broken link.
  Referent target;
  bool is_broken = false;
};

class Manual {
 public:
  // The analysis has std as source.
  Manual(Analysis& analysis, Edition edition);

  // The target's own, then its dependencies', then std's.
  const std::vector<Page>& pages() const { return pages_; }
  const Page& prelude() const;
  // Null for what has no page, such as a private function.
  const Page* PageOf(const Referent& referent) const;
  const Declarations& declarations() const { return analysis_.declarations(); }
  const Entry* FindEntry(const Referent& referent) const {
    return analysis_.FindEntry(referent);
  }

  std::vector<Link> LinksIn(const std::string& doc, const Module& home) const;
  // Of the pages that `is_local` marks, in the editions that have links.
  std::vector<Diagnostic> BrokenLinks() const;

 private:
  Page PageFor(const Module& module, Edition edition) const;
  void AddImpls(const Module& home, Page& page) const;

  Analysis& analysis_;
  std::vector<Page> pages_;
  absl::flat_hash_map<Referent, const Page*> homes_;
};

// The members that a reader is shown: no parameters, and no representation.
std::vector<const Entry*> ShownMembers(const Entry& entry);
// The entry, and then those members and theirs.
void ForEachShown(const Entry& entry,
                  absl::FunctionRef<void(const Entry&)> visit);
// "Shape.Circle".
std::string DottedName(const Entry& entry);
// The source of the tests that are named after the item (spec 3.4).
std::vector<std::string> ExamplesOf(const Item& item);
// A doc comment up to its first full stop, on one line.
std::string Summary(const std::string& doc);

}  // namespace dawn
