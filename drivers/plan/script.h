// The POSIX shell script of `--print-pipeline`.
#pragma once

#include <string>
#include <vector>

#include "passes/lib/os/process.h"

namespace dawn {

// Every word is quoted, but for the parts that `Variable` and `Scratch` give.
class Script {
 public:
  Script();

  // Stands for the value of a shell variable, anywhere in a word.
  static std::string Variable(const std::string& name);
  // A path in the script's temporary folder.
  static std::string Scratch(const std::string& name) {
    return Variable("work") + "/" + name;
  }
  static std::string Quote(const std::string& word);

  void Add(const Command& command) { AddText(Line(command)); }
  // `ending` is shell, and follows the redirection.
  void AddPipeline(const std::vector<Command>& commands,
                   const std::string& output, const std::string& ending = "");
  // Writes an emitter's files as a driver would, or reports the stream's
  // errors.
  void AddExtract(const std::string& stream, const std::string& output);
  // Puts a finished file at `output`, as `WriteFile` would.
  void AddMove(const std::string& file, const std::string& output);
  void AddText(const std::string& shell) { text_ += shell + "\n"; }

  const std::string& text() const { return text_; }

 private:
  static std::string Line(const Command& command);

  std::string text_;
};

}  // namespace dawn
