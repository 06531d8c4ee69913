#include "drivers/targets/c_libraries.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "ir-schema/base/status.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// pkg-config prints for a shell, with a backslash before each odd byte.
void AddWords(const std::string& text, Command& words) {
  static constexpr LazyRE2 kWord = {R"(((?:\\.|[^\s\\])+))", RE2::Latin1};
  static constexpr LazyRE2 kEscape = {R"(\\(.))", RE2::Latin1};
  re2::StringPiece rest(text);
  for (std::string word; RE2::FindAndConsume(&rest, *kWord, &word);) {
    RE2::GlobalReplace(&word, *kEscape, R"(\1)");
    words.push_back(word);
  }
}

absl::Status AddConfigured(const CLibrary& library, const char* question,
                           Command& flags) {
  Command command = CommandIn(Environment("PKG_CONFIG"));
  if (command.empty()) command = {"pkg-config"};
  command.insert(command.end(), {question, library.name});
  std::string need = absl::StrCat("the package `", library.package,
                                  "` needs the C library `", library.name, "`");
  absl::StatusOr<Captured> run = Capture(command);
  if (!run.ok())
    return absl::UnavailableError(
        absl::StrCat(need, ", by way of pkg-config: ", run.status().message(),
                     "\nOn Debian: apt-get install pkgconf"));
  if (!run->outcome.succeeded())
    return absl::UnavailableError(absl::StripTrailingAsciiWhitespace(
        absl::StrCat(need, ", and pkg-config does not find it\n",
                     run->outcome.messages)));
  AddWords(run->output, flags);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Command> FlagsToCompileWith(
    const std::vector<CLibrary>& libraries) {
  Command flags;
  for (const CLibrary& library : libraries) {
    if (library.is_configured)
      RETURN_IF_ERROR(AddConfigured(library, "--cflags", flags));
  }
  return flags;
}

absl::StatusOr<Command> FlagsToLink(const std::vector<CLibrary>& libraries) {
  Command flags;
  for (const CLibrary& library : libraries) {
    if (library.is_configured) {
      RETURN_IF_ERROR(AddConfigured(library, "--libs", flags));
    } else {
      flags.push_back("-l" + library.name);
    }
  }
  return flags;
}

}  // namespace dawn
