#include "ir-schema/base/symbol.h"

#include <array>
#include <cstring>

#include "absl/container/node_hash_set.h"
#include "absl/strings/str_cat.h"

namespace dawn {
namespace {

// Out of line, so that `str` needs no frame.
[[gnu::noinline]] const std::string& EmptyText() {
  static const auto* const kEmpty = new std::string;
  return *kEmpty;
}

[[gnu::noinline]] const std::string* Interned(absl::string_view text) {
  static auto* const table = new absl::node_hash_set<std::string>;
  auto found = table->find(text);
  return found != table->end() ? &*found : &*table->emplace(text).first;
}

// All the bytes of a short text: its first and its last few, which may overlap.
struct ShortText {
  static constexpr size_t kLongest = 16;

  template <typename Word>
  static ShortText Of(absl::string_view text) {
    Word first, last;
    std::memcpy(&first, text.data(), sizeof first);
    std::memcpy(&last, text.end() - sizeof last, sizeof last);
    return {first, last, text.size()};
  }

  bool operator==(const ShortText&) const = default;

  uint64_t first;
  uint64_t last;
  size_t size;
};

}  // namespace

Symbol::Symbol(absl::string_view text) {
  if (text.empty()) return;
  if (text.size() > ShortText::kLongest) {
    text_ = Interned(text);
    return;
  }
  // Most are short names that were met a moment ago.
  constexpr int kBits = 9;
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  static std::array<std::pair<ShortText, const std::string*>, 1 << kBits>
      recent;
  ShortText key = text.size() >= 8   ? ShortText::Of<uint64_t>(text)
                  : text.size() >= 4 ? ShortText::Of<uint32_t>(text)
                  : text.size() >= 2 ? ShortText::Of<uint16_t>(text)
                                     : ShortText::Of<uint8_t>(text);
  auto& slot = recent[(key.first * kGoldenRatio + key.last) * kGoldenRatio >>
                      (64 - kBits)];
  if (slot.first != key) slot = {key, Interned(text)};
  text_ = slot.second;
}

const std::string& Symbol::str() const {
  return text_ != nullptr ? *text_ : EmptyText();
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
