// Where each module and entry is on a site.
#pragma once

#include <map>
#include <span>
#include <string>

#include "drivers/doc/manual.h"

namespace dawn {

// A type that a program sees without a `use`, and the module of its functions.
struct BasicTypeHome {
  const char* type;
  const char* module;
  // Null when the prelude declares the type.
  const char* doc;
};
std::span<const BasicTypeHome> BasicTypeHomes();

class ApiAddresses {
 public:
  explicit ApiAddresses(const Manual& manual);

  // Empty for a page that has nothing to show.
  std::string FileOf(const Page& page) const;
  // Such as "const.I32". No two of a page differ only in case.
  std::string IdOf(const Entry& entry) const;
  // Empty for what has no page. A basic type leads to its module.
  std::string UrlOf(const Referent& referent) const;
  std::string UrlOfBasicType(const std::string& name) const;

  // By spellings that can mean nothing else, such as "std/str" or "str.split".
  std::map<std::string, std::string> UrlsByName() const;

 private:
  const Manual& manual_;
  absl::flat_hash_map<const Entry*, std::string> ids_;
  absl::flat_hash_map<std::string, std::string> basic_urls_;
};

}  // namespace dawn
