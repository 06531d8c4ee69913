#include "drivers/cli/driver.h"

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/cli/compile_commands.h"
#include "drivers/cli/new_command.h"
#include "drivers/cli/request.h"
#include "drivers/doc/doc_command.h"
#include "drivers/explain/explain_command.h"
#include "drivers/explore/explore_command.h"
#include "drivers/fmt/fmt_command.h"
#include "drivers/loopback/browser.h"
#include "drivers/lsp/lsp_command.h"
#include "drivers/packages/package_commands.h"
#include "drivers/repl/repl_command.h"
#include "drivers/serve/serve_command.h"
#include "drivers/watch/watch.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/process_main.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

using Words = std::span<const std::string>;

struct Subcommand {
  const char* name;
  const char* help;
  // Takes the words after the name, and gives the exit code.
  std::function<absl::StatusOr<int>(Words)> run;
};

const char* DescribeScope(PassScope scope) {
  if (scope == PassScope::kProgram) return "the whole program";
  return scope == PassScope::kModule ? "a module at a time"
                                     : "a unit at a time";
}

std::string DescribePasses() {
  std::string text;
  for (const StageInfo& info : AllStages()) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", info.name,
                    info.optional ? " (optional)" : "", "\n  requires    ");
    if (info.stage == Stage::kLoad) {
      text += "a .dawn file, or a project's folder";
    } else {
      const StageInfo& needed = InfoOf(RequiredBefore(info.stage));
      absl::StrAppend(&text, needed.language, " after `", needed.name, "`");
    }
    absl::StrAppend(&text, "\n  guarantees  ", info.language, ": ",
                    info.guarantee, "\n  takes       ",
                    DescribeScope(info.scope), "\n");
  }
  return absl::StrCat(text, "\nEach is a program in ", PassPath(""),
                      ", and has its own --help.\n");
}

// For a command that takes nothing, and only prints `text`.
absl::StatusOr<int> PrintFixed(const char* name, Words words,
                               const std::string& text) {
  std::string usage = Usage(name);
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, {kHelpFlag}));
  if (line.Has("--help")) return PrintHelp(usage, {kHelpFlag});
  return line.operands().empty() ? Printed(text) : Failure(usage);
}

// A misspelt operand is told at once. One that goes later is waited for.
absl::StatusOr<Watched> WatchedBy(const Request& request) {
  const BuildOptions& options = request.options;
  LoadOptions load{
      .std_folder = options.std_sources,
      .edition =
          EditionNamed(options.edition.value_or("")).value_or(kDefaultEdition),
      .closure_only = options.only_closure,
      .std_tests = options.tests_std};
  Watched watched{.others = options.class_path};
  if (request.operands.empty()) watched.targets.push_back(load);
  for (const std::string& operand : request.operands) {
    RETURN_IF_ERROR(Project::Find(operand).status());
    watched.targets.emplace_back(load).target = operand;
  }
  for (const Insertion& insertion : options.insertions)
    watched.others.push_back(insertion.program);
  if (!options.emitter.empty()) watched.others.push_back(options.emitter);
  return watched;
}

absl::Status RunServe(const Request& request, const CommandLine& line) {
  AppToServe app{.operand = request.operands[0],
                 .options = request.options,
                 .opens_browser = !line.Has(kNoOpenFlag.name)};
  ASSIGN_OR_RETURN(app.server, PortIn(line, kUsualServePort));
  ASSIGN_OR_RETURN(app.proxies, Proxies::In(line));
  ASSIGN_OR_RETURN(app.watched, WatchedBy(request));
  return ServeApp(app);
}

absl::StatusOr<int> RunCompileCommand(const Driver& driver,
                                      const CompileCommand& command,
                                      Words words) {
  std::vector<std::string> arguments = TakeProgramArguments(command, words);
  ASSIGN_OR_RETURN(CommandLine line, ParseWords(driver, command, words));
  if (line.Has("--help"))
    return PrintHelp(command.UsageLine(), FlagsOf(driver, command));
  ASSIGN_OR_RETURN(Request request, ReadRequest(driver, command, line));
  request.program_arguments = std::move(arguments);
  if (command.verb == Verb::kServe) return RunServe(request, line);
  if (!line.Has("--watch")) return Serve(request);
  ASSIGN_OR_RETURN(Watched watched, WatchedBy(request));
  return Watch(watched, [&] { return Serve(request); });
}

std::vector<Subcommand> SubcommandsOf(const Driver& driver) {
  std::vector<Subcommand> commands = {
      {"new", "start a project, with a program and a test", RunNew}};
  auto add = [&](const CompileCommand& command) {
    commands.push_back(
        {command.name, command.help, [&driver, command](Words words) {
           return RunCompileCommand(driver, command, words);
         }});
  };
  add({Verb::kCheck, "check", "[compiler-options] [<target>...]",
       "report errors, or print `ok`"});
  add({Verb::kRun, "run",
       "[compiler-options] [<target>] [-- <program-args>...]",
       "build a program and run it"});
  add({Verb::kBuild, "build", "[compiler-options] [<target>] [-o <output>]",
       driver.has_java() ? "write an executable jar" : "write an executable"});
  if (!driver.has_java())
    add({Verb::kEmitC, "emitc", "[compiler-options] [<target>] [-o <output>]",
         "write the program and its runtime as one C11 file"});
  add({Verb::kTest, "test", "[compiler-options] [<target> | --stdlib]",
       "run the `test` blocks"});
  if (!driver.has_java())
    add({Verb::kServe, "serve", "[compiler-options] [<target>] [--port <n>]",
         "show a tea-dom app in the browser, and reload it after each edit"});
  if (!driver.has_java())
    commands.push_back({"repl", "run entries as they are typed", RunRepl});
  if (!driver.has_java())
    commands.push_back({"explore",
                        "show a program after each pass, in a browser",
                        RunExplore});
  commands.insert(
      commands.end(),
      {{"fmt", "format sources", RunFmt},
       {"doc", "print the documentation, or write it as a site", RunDoc},
       {"explain", "explain an error code, with a wrong and a right program",
        RunExplain},
       {"lsp", "serve an editor", RunLsp},
       {"add", "write a dependency into dawn.toml", RunAdd}});
  if (driver.has_java())
    commands.push_back(
        {"lock", "pin the jars of [java-deps] in dawn.lock", RunLock});
  commands.insert(
      commands.end(),
      {{"passes", "list the passes, with what each requires and guarantees",
        [](Words words) {
          return PrintFixed("passes", words, DescribePasses());
        }},
       {"cache", "with `verify`, check the packages that were downloaded",
        RunCache},
       {"version", "print the version", [&driver](Words words) {
          return PrintFixed("version", words,
                            absl::StrCat(driver.name, " ", kVersion, " (",
                                         driver.platform, ")\n"));
        }}});
  return commands;
}

std::string Overview(const Driver& driver,
                     const std::vector<Subcommand>& commands) {
  std::string text = Usage("<command> [options] [<target>]\n\n");
  for (const Subcommand& command : commands)
    absl::StrAppendFormat(&text, "  %-8s %s\n", command.name, command.help);
  return absl::StrCat(
      text,
      "\nA target is a .dawn file, or a project's folder with src/main.dawn in "
      "it.\nWith none, a command takes the project around the working "
      "folder.\n`",
      driver.name, " <command> --help` lists a command's options.\n");
}

absl::StatusOr<int> RunWords(const Driver& driver, Words words) {
  std::vector<Subcommand> commands = SubcommandsOf(driver);
  if (words.empty()) {
    PrintError(Overview(driver, commands));
    return kExitMisuse;
  }
  std::string name = words[0] == "--version" ? "version" : words[0];
  if (name == "help" && words.size() == 2 && words[1] != "help")
    return RunWords(driver, std::vector<std::string>{words[1], "--help"});
  if (name == "--help" || name == "-h" || name == "help")
    return Printed(Overview(driver, commands));

  std::vector<std::string> names = {"help"};
  for (const Subcommand& command : commands) {
    if (name == command.name) return command.run(words.subspan(1));
    names.emplace_back(command.name);
  }
  if (name == "lock")
    return Failure("`lock` pins Java's jars, so it is a command of `dawn`");
  if (name == "emitc")
    return Failure("`emitc` writes C, so it is a command of `dawnc`");
  if (name == "explore")
    return Failure("`explore` is a command of `dawnc`, and shows bytecode too");
  if (name == "repl")
    return Failure("`repl` runs machine code, so it is a command of `dawnc`");
  if (name == "serve")
    return Failure("`serve` builds wasm, so it is a command of `dawnc`");
  return UnknownCommand(name, names);
}

}  // namespace

int RunDriver(const Driver& driver, int argc, char** argv) {
  return RunCommand(driver.name, argc, argv,
                    [&](Words words) { return RunWords(driver, words); });
}

}  // namespace dawn
