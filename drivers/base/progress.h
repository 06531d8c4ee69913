// A line on a terminal that says what a slow build is doing.
#pragma once

#include <condition_variable>
#include <functional>
#include <string>
#include <thread>

namespace dawn {

// Shows `describe()` for as long as it lives, once the command has run for two
// seconds. It calls that on another thread. Without a terminal it does nothing.
class Progress {
 public:
  explicit Progress(std::function<std::string()> describe);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Takes any such line off the screen while `print` runs.
  static void WithoutLine(const std::function<void()>& print);

 private:
  bool is_over_ = false;
  std::condition_variable ended_;
  std::thread painter_;
};

}  // namespace dawn
