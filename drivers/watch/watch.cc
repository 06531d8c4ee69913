#include "drivers/watch/watch.h"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <string>
#include <vector>

#include "drivers/base/console.h"
#include "drivers/watch/notifier.h"
#include "drivers/watch/round.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/leftovers.h"

namespace dawn {
namespace {

// A program that is stopped cannot undo what it did to the terminal.
class TerminalModes {
 public:
  TerminalModes()
      : is_saved_(IsOurs() && tcgetattr(STDIN_FILENO, &modes_) == 0) {}

  void Restore() const {
    if (is_saved_ && IsOurs()) tcsetattr(STDIN_FILENO, TCSANOW, &modes_);
  }

 private:
  static bool IsOurs() { return tcgetpgrp(STDIN_FILENO) == getpgrp(); }

  termios modes_{};
  bool is_saved_;
};

// Gives the files that changed, with `survey` brought up to date.
absl::StatusOr<std::vector<std::string>> AwaitChange(
    const Watched& watched, Notifier& notifier, Survey& survey, Round& round,
    const TerminalModes& terminal) {
  while (true) {
    pollfd wanted[] = {{round.descriptor(), POLLIN, 0},
                       {notifier.descriptor(), POLLIN, 0}};
    if (poll(wanted, 2, -1) < 0) continue;
    if (wanted[0].revents != 0) {
      Outcome outcome = round.TakeOutcome();
      terminal.Restore();
      PrintError(absl::StrCat("watch: it ", outcome.Ending(),
                              "; waiting for a change\n"));
    }
    if (wanted[1].revents == 0 || !notifier.TakeEvents()) continue;
    ASSIGN_OR_RETURN(Survey now, notifier.Follow(watched));
    std::vector<std::string> changed = ChangedFiles(survey, now);
    survey = std::move(now);
    if (!changed.empty()) return changed;
  }
}

}  // namespace

absl::Status Watch(const Watched& watched,
                   const std::function<absl::StatusOr<int>()>& command) {
  // Ctrl-C is how a watch ends, and a signal how a round does.
  SayWhenInterrupted(isatty(STDERR_FILENO) != 0 ? "\n" : "");
  ASSIGN_OR_RETURN(Notifier notifier, Notifier::Open());
  ASSIGN_OR_RETURN(Survey survey, notifier.Follow(watched));
  TerminalModes terminal;
  while (true) {
    std::vector<std::string> changed;
    {
      Round round;
      RETURN_IF_ERROR(round.Start(command));
      ASSIGN_OR_RETURN(changed,
                       AwaitChange(watched, notifier, survey, round, terminal));
    }
    terminal.Restore();
    PrintError(absl::StrCat("watch: ", DescribeChange(changed), "\n"));
  }
}

}  // namespace dawn
