#include "passes/lib/c/compiler_command.h"

#include <filesystem>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

namespace dawn {

CompilerCommand CompilerCommand::In(const std::string& setting,
                                    const char* usual) {
  static constexpr LazyRE2 kTakesNextWord = {
      "-(l|L|X[a-z]+|include|imacros|I|isystem|iquote|idirafter|mllvm)"};
  static constexpr LazyRE2 kIsForLinker = {
      R"(-[lL].*|-Wl,.*|-Xlinker|[^-@=][^=]*\.(a|o|c|so(\.\d+)*))"};
  Command words = CommandIn(setting);
  CompilerCommand command{{words.empty() ? usual : words[0]}};
  for (size_t i = 1; i < words.size(); ++i) {
    Command& part = RE2::FullMatch(words[i], *kIsForLinker)
                        ? command.link_inputs
                        : command.compiler;
    part.push_back(words[i]);
    if (i + 1 < words.size() && RE2::FullMatch(words[i], *kTakesNextWord))
      part.push_back(words[++i]);
  }
  return command;
}

std::string CompilerCommand::Shown() const {
  Command words = compiler;
  words.insert(words.end(), link_inputs.begin(), link_inputs.end());
  return absl::StrJoin(words, " ");
}

std::vector<std::string> CompilerCommand::NamedFiles() const {
  std::vector<std::string> files;
  auto add = [&](const std::string& path) {
    if (std::error_code error; std::filesystem::is_regular_file(path, error))
      files.push_back(path);
  };
  // A wrapper such as ccache takes the compiler's name as a word.
  for (const std::string& word : compiler) add(FindProgram(word));
  for (const Command& words : {compiler, link_inputs}) {
    for (const std::string& word : words) {
      add(word);
      // As in `@flags`, `-specs=FILE` and `-Wl,-T,FILE`.
      for (absl::string_view part :
           absl::StrSplit(word, absl::ByAnyChar("@=,"))) {
        if (part != word) add(std::string(part));
      }
    }
  }
  return files;
}

}  // namespace dawn
