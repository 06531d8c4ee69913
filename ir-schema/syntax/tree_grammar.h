// Checks a Syntax or Typed tree against the rules in its .proto file.
#pragma once

#include <array>

#include "absl/status/status.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/base/status.h"
#include "ir-schema/pipeline/pipeline.h"
#include "ir-schema/rules.h"

namespace dawn {

template <typename Node>
class Grammar {
 public:
  explicit Grammar(Stage stage) : stage_(stage) {
    for (const EnumEntry& entry : EntriesOf<Kind>()) {
      const Rule& rule = RuleOf(static_cast<Kind>(entry.number));
      may_appear_[entry.number] = rule.stages.Contains(stage);
      may_be_leaf_[entry.number] =
          may_appear_[entry.number] && rule.AdmitsChildCount(0);
    }
  }

  absl::Status Verify(const Node& root) {
    return Admits(root) ? absl::OkStatus() : fault_;
  }

 private:
  using Kind = decltype(Node::kind);

  bool Admits(const Node& node) {
    if (!may_appear_[static_cast<int>(node.kind)])
      return Refuse("`", node.kind, "` may not appear after `",
                    InfoOf(stage_).name, "`");
    const Rule& rule = RuleOf(node.kind);
    int count = node.children.size();
    if (!rule.AdmitsChildCount(count))
      return Refuse("`", node.kind, "` cannot have ", count, " children");
    for (int i = 0; i < count; ++i) {
      const Node& child = *node.children[i];
      if (!rule.KindsOfChild(i, count).Contains(child.kind))
        return Refuse("child ", i, " of `", node.kind, "` cannot be `",
                      child.kind, "`");
      bool is_leaf =
          child.children.empty() && may_be_leaf_[static_cast<int>(child.kind)];
      if (!is_leaf && !Admits(child)) return false;
    }
    return true;
  }

  static const char* Spelled(Kind kind) { return NameOf(kind); }
  static auto Spelled(auto other) { return other; }

  [[gnu::noinline]] bool Refuse(auto... parts) {
    fault_ = Failure(Spelled(parts)...);
    return false;
  }

  Stage stage_;
  std::array<bool, 256> may_appear_{};
  std::array<bool, 256> may_be_leaf_{};
  absl::Status fault_;
};

}  // namespace dawn
