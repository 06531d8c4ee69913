// Compiles each entry as one more part of a program that is already running, in
// runtime-c/quick/host.c.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "drivers/base/console.h"
#include "drivers/plan/plan.h"
#include "drivers/targets/inputs.h"
#include "ir-schema/parts/parts.h"

namespace dawn {

class Runner {
 public:
  // Unless `shares_input`, an entry that reads stdin finds it empty.
  static absl::StatusOr<Runner> Start(const Inputs& inputs, bool shares_input);

  // Takes the Core of the modules, before `fold`, and their packages. False
  // after errors, which it logs, and when the entry did not return. Nothing in
  // the host has then changed.
  absl::StatusOr<bool> Run(std::vector<Record> modules,
                           const std::set<std::string>& packages, Part part,
                           ErrorLog& errors);

 private:
  Runner() = default;
  absl::StatusOr<bool> Send(const std::string& object);
  absl::StatusOr<bool> LoadStubs(const ArtifactFile& prototypes,
                                 const std::set<std::string>& packages);

  Inputs inputs_;
  Header header_;
  std::vector<Step> steps_;
  Descriptor channel_;
  // The paths of those that the host has.
  std::set<std::string> loaded_stubs_;
};

}  // namespace dawn
