// Checks a Syntax or Typed tree against the rules in its .proto file.
#pragma once

#include "absl/status/status.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/base/status.h"
#include "ir-schema/pipeline/pipeline.h"
#include "ir-schema/rules.h"

namespace dawn {

template <typename Node>
absl::Status VerifyGrammar(const Node& node, Stage stage) {
  const Rule& rule = RuleOf(node.kind);
  if (!rule.stages.Contains(stage))
    return Failure("`", NameOf(node.kind), "` may not appear after `",
                   InfoOf(stage).name, "`");
  int count = node.children.size();
  if (!rule.AdmitsChildCount(count))
    return Failure("`", NameOf(node.kind), "` cannot have ", count,
                   " children");
  for (int i = 0; i < count; ++i) {
    const Node& child = *node.children[i];
    if (!rule.KindsOfChild(i, count).Contains(child.kind)) {
      return Failure("child ", i, " of `", NameOf(node.kind), "` cannot be `",
                     NameOf(child.kind), "`");
    }
    RETURN_IF_ERROR(VerifyGrammar(child, stage));
  }
  return absl::OkStatus();
}

}  // namespace dawn
