// Says, through inotify, when a new survey may differ from the last.
#pragma once

#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/watch/survey.h"
#include "passes/lib/os/process.h"

namespace dawn {

class Notifier {
 public:
  static absl::StatusOr<Notifier> Open();

  // Takes a survey, and will hear of any change that it has missed.
  absl::StatusOr<Survey> Follow(const Watched& watched);

  // To be polled.
  int descriptor() const { return events_.number(); }
  // Reads the events so far. If one may matter, it waits until they pause, as
  // an editor saves in several steps, and gives true.
  bool TakeEvents();

 private:
  explicit Notifier(Descriptor events) : events_(std::move(events)) {}

  bool ReadEvents();
  bool MayMatter(const std::string& name) const;

  Descriptor events_;
  std::set<int> watches_;
  std::set<int> whole_watches_;
  // Of the surveyed files, and the folders that lead to them.
  std::set<std::string> names_;
};

}  // namespace dawn
