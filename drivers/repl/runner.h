// Compiles each entry as one more part of a program that is already running, in
// runtime-c/quick/host.c.
#pragma once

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

  // Takes the Core of the modules, before `fold`. False after errors, which it
  // logs, and when the entry did not return. Nothing in the host has then
  // changed.
  absl::StatusOr<bool> Run(std::vector<Record> modules, Part part,
                           ErrorLog& errors);

 private:
  Runner() = default;
  absl::StatusOr<bool> Send(const std::string& object);
  absl::StatusOr<bool> LoadStubs(const ArtifactFile& prototypes);

  Inputs inputs_;
  Header header_;
  std::vector<Step> steps_;
  Descriptor channel_;
  bool has_stubs_ = false;
};

}  // namespace dawn
