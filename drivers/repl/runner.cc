#include "drivers/repl/runner.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/plan/c_compiler.h"
#include "drivers/plan/host.h"
#include "drivers/plan/run_passes.h"
#include "drivers/targets/planner.h"
#include "drivers/targets/target.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

absl::Status HostFailure(int error) {
  return absl::UnavailableError(absl::StrCat(
      "cannot run entries in ", PassPath("host"), ": ", std::strerror(error)));
}

// The host ends by itself once the channel closes.
absl::StatusOr<Descriptor> StartHost(bool shares_input) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return HostFailure(errno);
  Descriptor own(ends[0]);
  Descriptor other(ends[1]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, other.number(), other.number());
  if (!shares_input)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                     O_RDONLY, 0);
  std::string words[] = {PassPath("host"), "session",
                         absl::StrCat(other.number())};
  char* arguments[] = {words[0].data(), words[1].data(), words[2].data(),
                       nullptr};
  pid_t host = 0;
  int error =
      posix_spawn(&host, arguments[0], &actions, nullptr, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return HostFailure(error);
  return own;
}

}  // namespace

absl::StatusOr<Runner> Runner::Start(const Inputs& inputs, bool shares_input) {
  Runner runner;
  runner.inputs_ = inputs;
  ASSIGN_OR_RETURN(Plan plan, MakePlan({.target = &kQuickTarget}, inputs));
  for (Step& step : plan.passes) {
    if (!HasPassed(step.stage, Stage::kFold)) {
      runner.header_ = runner.header_.After(step.stage);
    } else if (step.stage != Stage::kRepresent) {
      runner.steps_.push_back(std::move(step));
    }
  }
  ASSIGN_OR_RETURN(runner.channel_, StartHost(shares_input));
  return runner;
}

absl::StatusOr<bool> Runner::Send(const std::string& object) {
  std::string frame = FrameObject(object);
  for (absl::string_view rest = frame; !rest.empty();) {
    ssize_t count =
        send(channel_.number(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return HostFailure(errno);
    rest.remove_prefix(std::max<ssize_t>(count, 0));
  }
  char has_returned = 0;
  ssize_t count = TEMP_FAILURE_RETRY(read(channel_.number(), &has_returned, 1));
  if (count != 1) return HostFailure(count < 0 ? errno : EPIPE);
  return has_returned != 0;
}

// Each entry's prototypes are held against the stubs. They are loaded again
// only when an import has brought more, and then the first copy of each serves.
absl::StatusOr<bool> Runner::LoadStubs(const ArtifactFile& prototypes,
                                       const std::set<std::string>& packages) {
  ASSIGN_OR_RETURN(Inputs inputs,
                   WithShippedPackages(inputs_, kQuickTarget, packages));
  if (inputs.stubs.empty()) return true;
  CBuild build{.has_objects = true};
  ASSIGN_OR_RETURN(build.stubs, StubsFor({}, inputs));
  std::set<std::string> paths = loaded_stubs_;
  for (CStub& stub : build.stubs.files) {
    stub.arguments.insert(stub.arguments.begin(), "-fPIC");
    paths.insert(stub.path);
  }
  build.libraries = build.stubs.LinkInputs();
  build.libraries.insert(build.libraries.end(), {"-shared", "-lm"});
  ASSIGN_OR_RETURN(Descriptor library,
                   CompileExecutable({prototypes}, build, false));
  if (paths == loaded_stubs_) return true;
  ASSIGN_OR_RETURN(std::string bytes, ReadDescriptor(library.number()));
  ASSIGN_OR_RETURN(bool is_loaded, Send(bytes));
  if (is_loaded) loaded_stubs_ = paths;
  return is_loaded;
}

absl::StatusOr<bool> Runner::Run(std::vector<Record> modules,
                                 const std::set<std::string>& packages,
                                 Part part, ErrorLog& errors) {
  // A later entry may call this one's closures under any handler or guard.
  part.is_entry = part.parts_guard = part.parts_suspend = true;
  ASSIGN_OR_RETURN(Descriptor description,
                   Descriptor::InMemory(EncodePart(part)));
  fcntl(description.number(), F_SETFD, 0);
  std::vector<Step> steps = steps_;
  std::ranges::find(steps, Stage::kLink, &Step::stage)
      ->arguments.push_back(
          absl::StrCat("--part=/proc/self/fd/", description.number()));
  ASSIGN_OR_RETURN(std::string bytes,
                   RunPasses(steps, BytesOf({header_, std::move(modules)})));
  ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
  ASSIGN_OR_RETURN(bool has_errors, errors.Add(stream, inputs_.project.folder));
  if (has_errors) return false;
  ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(stream));
  if (files.size() > 1) {
    ASSIGN_OR_RETURN(bool is_loaded, LoadStubs(files[1], packages));
    if (!is_loaded) return false;
  }
  return Send(files[0].content);
}

}  // namespace dawn
