#include "drivers/loopback/browser.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "drivers/base/console.h"

namespace dawn {

void OpenInBrowser(const std::string& url) {
  std::string opener = FindBrowserOpener();
  if (opener.empty()) return;
  // `xdg-open` may become the browser, so it gets a session of its own, out of
  // the reach of Ctrl-C, and is no child of this process.
  pid_t child = fork();
  if (child == 0) {
    setsid();
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      dup2(nothing, stream);
    if (fork() == 0) execl(opener.c_str(), "xdg-open", url.c_str(), nullptr);
    _exit(0);
  }
  if (child > 0) waitpid(child, nullptr, 0);
}

}  // namespace dawn
