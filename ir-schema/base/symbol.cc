#include "ir-schema/base/symbol.h"

#include "absl/container/node_hash_set.h"
#include "absl/strings/str_cat.h"

namespace dawn {

Symbol::Symbol(absl::string_view text) {
  if (text.empty()) return;
  static auto* const table = new absl::node_hash_set<std::string>;
  auto found = table->find(text);
  text_ = found != table->end() ? &*found : &*table->emplace(text).first;
}

const std::string& Symbol::str() const {
  static const auto* const kEmpty = new std::string;
  return text_ != nullptr ? *text_ : *kEmpty;
}

Symbol Qualify(Symbol owner, absl::string_view name) {
  return Symbol(absl::StrCat(owner.str(), ".", name));
}

absl::string_view ShortName(Symbol qualified) {
  absl::string_view text = qualified.str();
  return text.substr(text.rfind('.') + 1);
}

Symbol ModuleOf(Symbol qualified) {
  absl::string_view text = qualified.str();
  return Symbol(text.substr(0, text.find('.')));
}

Symbol Suffixed(Symbol base, absl::string_view suffix) {
  return Symbol(absl::StrCat(base.str(), suffix));
}

uint64_t StableHash(absl::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

}  // namespace dawn
