#include "ir-schema/syntax/tree_grammar.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace dawn {

TreeGrammar::TreeGrammar(std::span<const EnumEntry> kinds) : rules_(256) {
  absl::flat_hash_map<absl::string_view, KindSet> named;
  for (const EnumEntry& kind : kinds) {
    absl::string_view rule = kind.rule;
    named[kind.name].set(kind.number);
    for (absl::string_view category :
         absl::StrSplit(rule.substr(0, rule.find(':')), ' '))
      named[category].set(kind.number);
  }
  for (const EnumEntry& kind : kinds) {
    absl::string_view text = kind.rule;
    Rule& rule = rules_[kind.number];
    rule.stages = StageRange::OfRule(text);
    text = text.substr(0, text.find('@')).substr(text.find(':') + 1);
    for (absl::string_view slot :
         absl::StrSplit(text, ' ', absl::SkipEmpty())) {
      KindSet allowed;
      if (absl::ConsumeSuffix(&slot, "*"))
        rule.repeated_slot = rule.slots.size();
      if (absl::ConsumeSuffix(&slot, "?")) allowed = named["none"];
      for (absl::string_view name : absl::StrSplit(slot, '|'))
        allowed |= named[name];
      rule.slots.push_back(allowed);
    }
  }
}

bool TreeGrammar::Rule::AdmitsCount(int count) const {
  return repeated_slot < 0 ? count == slots.size() : count + 1 >= slots.size();
}

const TreeGrammar::KindSet& TreeGrammar::Rule::SlotOf(int index,
                                                      int count) const {
  if (repeated_slot < 0 || index < repeated_slot) return slots[index];
  int counted_from_end = static_cast<int>(slots.size()) - (count - index);
  return slots[std::max(repeated_slot, counted_from_end)];
}

}  // namespace dawn
