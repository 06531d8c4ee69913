#include "drivers/loopback/job.h"

#include <unistd.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

// Writes a byte for the status code, and then the text or the message.
absl::StatusOr<int> WorkInto(const Descriptor& file, const Job::Work& work) {
  absl::StatusOr<std::string> result = work();
  char code = static_cast<char>(result.status().code());
  RETURN_IF_ERROR(WriteDescriptor(file.number(), {&code, 1}));
  RETURN_IF_ERROR(
      WriteDescriptor(file.number(), result.ok() ? absl::string_view(*result)
                                                 : result.status().message()));
  return kExitOk;
}

}  // namespace

absl::Status Job::Start(const Work& work, Done done,
                        std::optional<std::chrono::seconds> limit) {
  Cancel();
  ASSIGN_OR_RETURN(result_, Descriptor::InMemory());
  absl::Status started =
      round_.emplace().Start([&] { return WorkInto(result_, work); });
  if (!started.ok()) Cancel();
  RETURN_IF_ERROR(started);
  done_ = std::move(done);
  end_ = server_.WhenReadable(round_->descriptor(),
                              [this] { Finish(TakeResult()); });
  if (limit)
    deadline_ = server_.After(*limit, [this, seconds = limit->count()] {
      Finish(absl::DeadlineExceededError(
          absl::StrCat("it took more than ", seconds, " seconds")));
    });
  return absl::OkStatus();
}

absl::StatusOr<std::string> Job::TakeResult() {
  Outcome outcome = round_->TakeOutcome();
  lseek(result_.number(), 0, SEEK_SET);
  ASSIGN_OR_RETURN(std::string text, ReadDescriptor(result_.number()));
  if (!outcome.succeeded() || text.empty())
    return absl::InternalError(absl::StrCat("the work ", outcome.Ending()));
  auto code = static_cast<absl::StatusCode>(text[0]);
  text.erase(0, 1);
  if (code != absl::StatusCode::kOk) return absl::Status(code, text);
  return text;
}

void Job::Cancel() {
  end_ = deadline_ = Awaited();
  round_.reset();
  result_ = Descriptor();
  done_ = nullptr;
}

void Job::Finish(absl::StatusOr<std::string> result) {
  Done done = std::move(done_);
  Cancel();
  done(std::move(result));
}

}  // namespace dawn
