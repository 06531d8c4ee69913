#include "passes/lib/os/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "passes/lib/os/leftovers.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

absl::Status LastError() { return Failure(std::strerror(errno)); }

// Whether the call that has just failed is worth making again. Another process
// may have made a shared descriptor non-blocking, and then this waits for it.
bool CanRetry(int descriptor, int16_t event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{descriptor, event, 0};
  return poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

// Whether it is /proc/PID/fd/N, where /dev/stdout and /dev/fd/N lead.
bool NamesDescriptor(const fs::path& path) {
  std::error_code error;
  fs::path folder =
      fs::canonical(fs::absolute(path, error).parent_path(), error);
  return folder.filename() == "fd" &&
         absl::StartsWith(folder.string(), "/proc/");
}

// Where its links lead, which need not exist. It stops at a descriptor's name.
fs::path FollowLinks(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int i = 0;
       i < kMostLinks && fs::is_symlink(path, error) && !NamesDescriptor(path);
       ++i)
    path = path.parent_path() / fs::read_symlink(path, error);
  return path;
}

// The descriptor through which our caller writes to `file`, or -1. To replace
// the file would lose what was written there, and what will be.
int CallersDescriptorFor(const struct stat& file, const fs::path& target) {
  std::error_code error;
  std::string named = NamesDescriptor(target) ? target.filename() : "";
  int found = -1;
  for (fs::directory_iterator entry("/proc/self/fd", error), end; entry != end;
       entry.increment(error)) {
    std::string name = entry->path().filename();
    int descriptor = -1;
    struct stat info {};
    if (!absl::SimpleAtoi(name, &descriptor) || fstat(descriptor, &info) != 0 ||
        info.st_dev != file.st_dev || info.st_ino != file.st_ino)
      continue;
    if (name == named) return descriptor;
    if (S_ISREG(info.st_mode) && (fcntl(descriptor, F_GETFL) & O_APPEND) != 0)
      found = descriptor;
  }
  return found;
}

// A file that is to hold only a program, as after `-o /dev/stdout >FILE`, may
// then be run by whoever may read it.
absl::Status WriteForCaller(int descriptor, const struct stat& file,
                            absl::string_view content, bool executable) {
  absl::Status status = WriteDescriptor(descriptor, content);
  if (status.ok() && executable && S_ISREG(file.st_mode) && file.st_size == 0)
    fchmod(descriptor, file.st_mode | (file.st_mode & 0444) >> 2);
  return status;
}

absl::Status WriteAndClose(int descriptor, absl::string_view content) {
  if (descriptor < 0) return LastError();
  absl::Status status = WriteDescriptor(descriptor, content);
  if (close(descriptor) != 0 && status.ok()) return LastError();
  return status;
}

absl::Status Replace(const std::string& path, absl::string_view content,
                     bool executable) {
  struct stat info {};
  bool exists = stat(path.c_str(), &info) == 0;
  if (!exists && errno == ELOOP) return LastError();
  // A link stays, and what it leads to is replaced.
  fs::path target = FollowLinks(path);
  if (int shared = exists ? CallersDescriptorFor(info, target) : -1;
      shared >= 0)
    return WriteForCaller(shared, info, content, executable);
  if (NamesDescriptor(target))
    return WriteAndClose(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC),
                         content);
  if (exists && !S_ISREG(info.st_mode))
    return WriteAndClose(open(path.c_str(), O_WRONLY | O_CLOEXEC), content);
  Uninterrupted guard;
  std::string staging;
  int descriptor = -1;
  // Builds in different containers may have the same process id.
  for (int number = getpid(); descriptor < 0; ++number) {
    staging = target.parent_path() / absl::StrCat(".dawn-", number, ".tmp");
    descriptor = open(staging.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                      executable ? 0777 : 0666);
    if (descriptor < 0 && errno != EEXIST) return LastError();
  }
  absl::Status status = WriteAndClose(descriptor, content);
  if (exists && !executable) chmod(staging.c_str(), info.st_mode & 0777);
  if (status.ok() && std::rename(staging.c_str(), target.c_str()) != 0)
    status = LastError();
  if (!status.ok()) unlink(staging.c_str());
  return status;
}

}  // namespace

absl::StatusOr<std::string> ReadDescriptor(int descriptor) {
  std::string content;
  char piece[1 << 16];
  while (true) {
    ssize_t size = read(descriptor, piece, sizeof piece);
    if (size == 0) return content;
    if (size < 0 && !CanRetry(descriptor, POLLIN)) return LastError();
    if (size > 0) content.append(piece, size);
  }
}

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  absl::StatusOr<std::string> content =
      descriptor < 0 ? LastError() : ReadDescriptor(descriptor);
  if (descriptor >= 0) close(descriptor);
  if (!content.ok())
    return Failure("cannot read ", path, ": ", content.status().message());
  return content;
}

absl::Status WriteDescriptor(int descriptor, absl::string_view content) {
  while (!content.empty()) {
    ssize_t size = write(descriptor, content.data(), content.size());
    if (size < 0 && !CanRetry(descriptor, POLLOUT)) return LastError();
    if (size > 0) content.remove_prefix(size);
  }
  return absl::OkStatus();
}

absl::Status WriteFile(const std::string& path, absl::string_view content,
                       bool executable) {
  absl::Status status = Replace(path, content, executable);
  return status.ok() ? status
                     : Failure("cannot write ", path, ": ", status.message());
}

absl::Status ScratchFolder::Make() {
  Uninterrupted guard;
  std::error_code error;
  std::string name = fs::temp_directory_path(error) / "dawn-XXXXXX";
  // LLVM's linker puts a random digit for each `%` in its output's path.
  if (name.find('%') != std::string::npos) name = "/tmp/dawn-XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr)
    return Failure(
        "cannot make a temporary folder: set TMPDIR to one that can be "
        "written");
  path_ = name;
  NoteTemporary(name);
  return absl::OkStatus();
}

ScratchFolder::~ScratchFolder() {
  if (!path_.empty()) DropTemporary(path_);
}

}  // namespace dawn
