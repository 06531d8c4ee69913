#include "drivers/watch/notifier.h"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>

#include "ir-schema/base/status.h"

namespace dawn {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPause(30);
// Something that never pauses delays a build by no more than this.
constexpr std::chrono::milliseconds kLongestWait(500);

// Folders are watched, and not files, as an editor may save by a rename.
constexpr uint32_t kEvents = IN_CREATE | IN_DELETE | IN_MODIFY | IN_ATTRIB |
                             IN_CLOSE_WRITE | IN_MOVE | IN_MOVE_SELF |
                             IN_DELETE_SELF | IN_ONLYDIR;

absl::Status PastLimit(const char* limit) {
  return absl::UnavailableError(
      absl::StrCat("cannot watch for changes: ", std::strerror(errno),
                   ". The limit may be fs.inotify.", limit));
}

}  // namespace

absl::StatusOr<Notifier> Notifier::Open() {
  Descriptor events(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  if (events.number() < 0) return PastLimit("max_user_instances");
  return Notifier(std::move(events));
}

absl::StatusOr<Survey> Notifier::Follow(const Watched& watched) {
  while (true) {
    Survey survey = Survey::Of(watched);
    std::set<int> watches;
    whole_watches_.clear();
    for (const std::string& folder : survey.folders) {
      int watch = inotify_add_watch(descriptor(), folder.c_str(), kEvents);
      if (watch < 0 && errno == ENOSPC) return PastLimit("max_user_watches");
      if (watch >= 0) watches.insert(watch);
      if (survey.whole_folders.contains(folder)) whole_watches_.insert(watch);
    }
    for (int watch : watches_) {
      if (!watches.contains(watch)) inotify_rm_watch(descriptor(), watch);
    }
    // A folder may have changed between its survey and the start of its watch.
    bool was_watching = std::ranges::includes(watches_, watches);
    watches_ = std::move(watches);
    if (!was_watching) continue;
    names_.clear();
    for (const auto& [path, digest] : survey.files) {
      for (const std::filesystem::path& name : std::filesystem::path(path))
        names_.insert(name);
    }
    return survey;
  }
}

// This only spares a survey for each line that a program logs.
bool Notifier::MayMatter(const std::string& name) const {
  return name.empty() || name == "src" || name.ends_with(".dawn") ||
         name.ends_with(".class") || names_.contains(name);
}

bool Notifier::ReadEvents() {
  alignas(inotify_event) char buffer[1 << 16];
  ssize_t size = read(descriptor(), buffer, sizeof buffer);
  bool may_matter = false;
  for (ssize_t at = 0; at < size;) {
    const auto* event = reinterpret_cast<const inotify_event*>(buffer + at);
    // One with no name is of the folder itself, or says that some were lost.
    may_matter |= (event->mask & IN_ISDIR) != 0 ||
                  whole_watches_.contains(event->wd) ||
                  MayMatter(event->len > 0 ? event->name : "");
    at += static_cast<ssize_t>(sizeof *event + event->len);
  }
  return may_matter;
}

bool Notifier::TakeEvents() {
  if (!ReadEvents()) return false;
  Clock::time_point limit = Clock::now() + kLongestWait;
  Clock::time_point end = Clock::now() + kPause;
  while (true) {
    auto left =
        std::chrono::ceil<std::chrono::milliseconds>(end - Clock::now());
    if (left.count() <= 0) return true;
    pollfd wanted{descriptor(), POLLIN, 0};
    if (poll(&wanted, 1, static_cast<int>(left.count())) > 0 && ReadEvents())
      end = std::min(limit, Clock::now() + kPause);
  }
}

}  // namespace dawn
