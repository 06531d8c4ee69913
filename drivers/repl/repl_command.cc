#include "drivers/repl/repl_command.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "drivers/base/toolchain.h"
#include "drivers/base/working_project.h"
#include "drivers/repl/session.h"
#include "drivers/targets/target.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kHelp[] =
    R"(Enter an expression, a statement, a declaration or a `use`. The last value is `it`.

  :type EXPRESSION   print its type and effects, without running it
  :forget NAME       let go of a binding, a declaration or an import
  :help              print this text
  :quit              leave, as Ctrl-D does
)";

// False for the one that ends the session.
absl::StatusOr<bool> Obey(EntryText entry, Session& session) {
  std::pair<std::string, std::string> words = absl::StrSplit(
      absl::StripAsciiWhitespace(entry.text), absl::MaxSplits(' ', 1));
  const auto& [command, rest] = words;
  if (command == ":quit" || command == ":q") return false;
  if (command == ":help" || command == ":h" || command == ":?") {
    RETURN_IF_ERROR(PrintOutput(kHelp));
  } else if ((command == ":type" || command == ":t") && !rest.empty()) {
    entry.text = rest;
    RETURN_IF_ERROR(session.TellType(entry));
  } else if (command == ":forget" && !rest.empty()) {
    RETURN_IF_ERROR(
        session.Forget(std::string(absl::StripAsciiWhitespace(rest))));
  } else {
    return Failure("this is no command: `:help` lists them");
  }
  return true;
}

absl::StatusOr<bool> Take(const EntryText& entry, Edition edition,
                          Session& session) {
  absl::string_view text = absl::StripAsciiWhitespace(entry.text);
  if (text.empty()) {
    RETURN_IF_ERROR(PrintOutput("\n"));
  } else if (text[0] == ':') {
    return Obey(entry, session);
  } else {
    RETURN_IF_ERROR(StartsDeclaration(entry.text, edition)
                        ? session.Declare(entry)
                        : session.Run(entry));
  }
  return true;
}

}  // namespace

absl::StatusOr<int> RunRepl(std::span<const std::string> words) {
  std::string usage = Usage("repl [options] [<folder>]");
  std::vector<Flag> flags = {kEditionFlag, kHelpFlag};
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (line.Has("--help")) return PrintHelp(usage, flags);
  if (line.operands().size() > 1) return Failure(usage);
  ASSIGN_OR_RETURN(Edition edition, EditionIn(line));
  if (!kRunsX64)
    return absl::UnavailableError("a session needs an x86-64 processor");

  // The session is one more module of the project there, and is never saved.
  fs::path folder = line.operands().empty() ? WorkingProject().value_or(".")
                                            : line.operands()[0];
  std::error_code error;
  if (!fs::is_directory(folder, error))
    return Failure(folder.string(), " is no folder");
  fs::path path =
      (fs::is_directory(folder / "src", error) ? folder / "src" : folder) /
      "dawn_session.dawn";
  Project project = Project::Around(path.lexically_normal());
  path = project.module_root / path.filename();
  edition = project.StatedEdition().value_or(edition);
  ErrorLog errors;
  ASSIGN_OR_RETURN(std::optional<Inputs> inputs,
                   GatherInputs(path, project, kQuickTarget, errors));
  errors.Print();
  if (!inputs) return kExitProgramError;

  LineSource source;
  ASSIGN_OR_RETURN(
      std::unique_ptr<Session> session,
      Session::Open(fs::weakly_canonical(fs::absolute(path, error), error),
                    edition, *inputs, source.is_terminal()));
  if (source.is_terminal())
    RETURN_IF_ERROR(PrintOutput(
        absl::StrCat("Dawn ", kVersion, ". `:help` lists the commands.\n")));
  EntryReader reader(source, edition);
  while (std::optional<EntryText> entry = reader.Next()) {
    absl::StatusOr<bool> goes_on = Take(*entry, edition, *session);
    if (!goes_on.ok())
      PrintError(
          absl::StrCat(absl::IsInternal(goes_on.status()) ? "" : "error: ",
                       goes_on.status().message(), "\n"));
    if (!goes_on.value_or(true)) break;
  }
  return kExitOk;
}

}  // namespace dawn
