#include "drivers/plan/blame.h"

#include <algorithm>
#include <csignal>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/console.h"
#include "drivers/base/stream_text.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

bool ExitedWith(const Outcome& outcome, ExitCode code) {
  return outcome.signal == 0 && outcome.exit_code == code;
}

absl::string_view MessageOf(const Outcome& outcome) {
  return absl::StripTrailingAsciiWhitespace(outcome.messages);
}

bool HoldsErrors(const std::string& bytes) {
  absl::StatusOr<Stream> stream = ParseStream(bytes);
  return stream.ok() &&
         std::ranges::count(stream->records, RecordKind::kDiagnostic,
                            &Record::kind) > 0;
}

bool IsSoundOutputOf(const Step& writer, const std::string& bytes) {
  absl::StatusOr<Stream> stream = ParseStream(bytes);
  return stream.ok() && stream->header.stage == writer.stage &&
         StreamText(*stream).ok();
}

absl::Status FaultOf(const Step& step, const Outcome& outcome) {
  absl::string_view message = MessageOf(outcome);
  if (step.is_foreign())
    return absl::UnavailableError(
        absl::StrCat("the pass ", step.program, " ", outcome.Ending(),
                     message.empty() ? "" : "\n", message));
  if (ExitedWith(outcome, kExitInternalError))
    return absl::InternalError(message);
  if (outcome.signal != 0) message = "";
  return absl::InternalError(
      absl::StrCat("internal error in `", step.Name(), "`: it ",
                   outcome.Ending(), message.empty() ? "" : ": ", message));
}

class Inquiry {
 public:
  Inquiry(std::span<const Step> steps, const PipeResult& result, Replay replay)
      : steps_(steps), result_(result), replay_(replay) {}

  // A pass that loses its reader, or whose input is cut short, only echoes
  // another's failure. So the cause is the first, a broken pipe aside.
  absl::Status Run() {
    for (size_t i = first_; i < steps_.size(); ++i) {
      const Outcome& outcome = OutcomeOf(i);
      if (ExitedWith(outcome, kExitProgramError)) {
        RETURN_IF_ERROR(WeighClaimOfErrors(i));
      } else if (!outcome.succeeded() && outcome.signal != SIGPIPE) {
        return ExitedWith(outcome, kExitMisuse) && !steps_[i].is_foreign()
                   ? ExplainRefusal(i)
                   : FaultOf(steps_[i], outcome);
      }
      if (!steps_[i].is_foreign()) continue;
      PrintError(outcome.messages);
      // It is free to drop the errors that it was handed.
      unproved_ = nullptr;
    }
    return unproved_ == nullptr
               ? absl::OkStatus()
               : FaultOf(*unproved_, OutcomeOf(unproved_ - steps_.data()));
  }

 private:
  const Outcome& OutcomeOf(size_t index) const {
    return result_.outcomes[index - first_];
  }

  // Exit code 1 says that the program has errors, but an interpreter also ends
  // so when its script fails. Records in the output tell which it is.
  absl::Status WeighClaimOfErrors(size_t index) {
    if (!holds_errors_) holds_errors_ = HoldsErrors(result_.output);
    if (*holds_errors_) return absl::OkStatus();
    // The errors that a project's pass found may have been lost further on.
    if (!steps_[index].is_foreign()) {
      unproved_ = &steps_[index];
      has_own_claim_ = true;
    } else if (!has_own_claim_ || IsFollowedByRefusal(index)) {
      return FaultOf(steps_[index], OutcomeOf(index));
    }
    return absl::OkStatus();
  }

  bool IsFollowedByRefusal(size_t index) const {
    return index + 1 == steps_.size() ||
           ExitedWith(OutcomeOf(index + 1), kExitMisuse);
  }

  // Exit code 2 is for bad flags and for bad IR. Passes are deterministic, so
  // the driver can make the same input again, and verify it.
  absl::Status ExplainRefusal(size_t index) const {
    absl::string_view message = MessageOf(OutcomeOf(index));
    // A user's pass may have effects, and is never run twice.
    for (size_t i = index; i-- > 0;) {
      if (steps_[i].is_foreign())
        return absl::UnavailableError(absl::StrCat(
            "the IR is refused after ", steps_[i].program, "\n", message));
    }
    if (index == 0) return Failure(message);
    const Step& writer = steps_[index - 1];
    ASSIGN_OR_RETURN(std::string input, replay_(index));
    if (IsSoundOutputOf(writer, input)) return Failure(message);
    if (&writer == unproved_ && !HoldsErrors(input))
      return FaultOf(writer, OutcomeOf(index - 1));
    return absl::InternalError(absl::StrCat("internal error in `",
                                            writer.Name(),
                                            "`: its IR is refused\n", message));
  }

  std::span<const Step> steps_;
  const PipeResult& result_;
  Replay replay_;
  size_t first_ = steps_.size() - result_.outcomes.size();
  // Of the output. It is read only if a pass says so.
  std::optional<bool> holds_errors_;
  // Whether a pass of the project claimed errors that the output lacks, and the
  // last that did since a user's.
  bool has_own_claim_ = false;
  const Step* unproved_ = nullptr;
};

}  // namespace

absl::Status Blame(std::span<const Step> steps, const PipeResult& result,
                   Replay replay) {
  return Inquiry(steps, result, replay).Run();
}

}  // namespace dawn
