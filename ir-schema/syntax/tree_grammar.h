// Checks a tree against the rules in a .proto file's comments. common.proto
// explains their notation.
#pragma once

#include <bitset>
#include <vector>

#include "ir-schema/base/enum_names.h"
#include "ir-schema/base/status.h"
#include "ir-schema/pipeline.h"

namespace dawn {

class TreeGrammar {
 public:
  explicit TreeGrammar(std::span<const EnumEntry> kinds);

  template <typename Node>
  absl::Status Verify(const Node& node, Stage stage) const {
    const Rule& rule = rules_[static_cast<int>(node.kind)];
    if (!rule.stages.Contains(stage))
      return Failure("`", NameOf(node.kind), "` may not appear after `",
                     InfoOf(stage).name, "`");
    int count = node.children.size();
    if (!rule.AdmitsCount(count))
      return Failure("`", NameOf(node.kind), "` cannot have ", count,
                     " children");
    for (int i = 0; i < count; ++i) {
      const Node& child = *node.children[i];
      if (!rule.SlotOf(i, count)[static_cast<int>(child.kind)]) {
        return Failure("child ", i, " of `", NameOf(node.kind), "` cannot be `",
                       NameOf(child.kind), "`");
      }
      RETURN_IF_ERROR(Verify(child, stage));
    }
    return absl::OkStatus();
  }

 private:
  using KindSet = std::bitset<256>;

  struct Rule {
    bool AdmitsCount(int count) const;
    const KindSet& SlotOf(int index, int count) const;

    std::vector<KindSet> slots;
    int repeated_slot = -1;
    StageRange stages;
  };

  std::vector<Rule> rules_;
};

}  // namespace dawn
