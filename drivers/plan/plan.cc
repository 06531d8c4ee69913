#include "drivers/plan/plan.h"

#include "drivers/base/toolchain.h"

namespace dawn {

Command Step::AsCommand() const {
  Command command = arguments;
  command.insert(command.begin(), is_foreign() ? program : PassPath(Name()));
  return command;
}

std::vector<Step> Plan::PassesWith(
    const std::vector<std::string>& java_indexes) const {
  std::vector<Step> steps = passes;
  for (Step& step : steps) {
    if (step.stage != Stage::kCheck || step.is_foreign()) continue;
    for (const std::string& path : java_indexes)
      step.arguments.insert(step.arguments.end(), {"--java-index", path});
  }
  return steps;
}

}  // namespace dawn
