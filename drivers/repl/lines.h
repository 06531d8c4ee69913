// The lines that a session is given: typed at a terminal, with editing and
// history, or read from a pipe or a file.
#pragma once

#include <optional>
#include <string>

namespace dawn {

class LineSource {
 public:
  enum class Ending { kLine, kInterrupted, kEnd };

  LineSource();

  bool is_terminal() const { return is_terminal_; }
  // Gives the line without its end. Only a terminal shows the prompt.
  Ending Read(const char* prompt, std::string& line);
  // The line that `Read` would give next, if that needs no waiting.
  std::optional<std::string> Peek();
  // Has `Read` give this line next.
  void PutBack(std::string line) { ahead_ = std::move(line); }

 private:
  Ending ReadTyped(const char* prompt, std::string& line);
  Ending ReadPiped(std::string& line);

  bool is_terminal_;
  std::string history_path_;
  std::optional<std::string> ahead_;
  // What has been read from a pipe, from `used_` on.
  std::string buffer_;
  size_t used_ = 0;
  bool is_first_ = true;
};

}  // namespace dawn
