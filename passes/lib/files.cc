#include "passes/lib/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "passes/lib/leftovers.h"

namespace dawn {
namespace {

absl::Status LastError() { return Failure(std::strerror(errno)); }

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
  if (exists && !S_ISREG(info.st_mode))
    return WriteAndClose(open(path.c_str(), O_WRONLY | O_CLOEXEC), content);
  // A link stays, and what it leads to is replaced.
  std::error_code error;
  std::filesystem::path target = std::filesystem::canonical(path, error);
  if (error) target = path;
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
    if (size < 0 && errno != EINTR) return LastError();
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
    if (size < 0 && errno != EINTR) return LastError();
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
  std::string name =
      std::filesystem::temp_directory_path(error) / "dawn-XXXXXX";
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
