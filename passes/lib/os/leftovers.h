// The children and temporary files that must not outlive this process, however
// it ends. Only the thread that `RunOnLargeStack` starts may note them.

#pragma once

#include <sys/types.h>

#include <csignal>
#include <string>

namespace dawn {

// While one exists, Ctrl-C and its kin wait. Making a leftover and noting it
// under one leaves no moment in which it could be missed. A thread that starts
// under one never takes those signals.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();

  const sigset_t& mask_before() const { return mask_before_; }

 private:
  sigset_t mask_before_;
};

void NoteChild(pid_t child);
void ForgetChild(pid_t child);
// Ends the child and all that it started, and waits for them.
void StopChild(pid_t child);

// A file, or a folder with all that it holds.
void NoteTemporary(const std::string& path);
// Removes it too, if it is still there.
void DropTemporary(const std::string& path);

// Stops every child and removes every temporary. A signal handler may call it.
void ClearLeftovers();

// From now on SIGINT, SIGTERM and SIGHUP clear the leftovers before they end
// the process, and this thread takes them.
void WatchForInterruption();
// Has an interruption print `text` on stderr.
void SayWhenInterrupted(const char* text);

}  // namespace dawn
