#include "drivers/explore/explore_command.h"

#include <algorithm>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/console.h"
#include "drivers/base/working_project.h"
#include "drivers/explore/page_server.h"
#include "drivers/loopback/browser.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/process_main.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

constexpr char kSynopsis[] = "explore [options] [<target>]";
// A browser keeps the page's drafts by port.
constexpr int kUsualPort = 8420;
constexpr size_t kLargestQuestion = 4 << 20;

constexpr Flag kLevelFlags[] = {
    {"-O0", nullptr, "skip the passes that optimise"},
    {"-O1", nullptr, "as -O2, but Run compiles sooner"},
    {"-O2", nullptr, "optimise fully, which is the default"},
    {"-Os", nullptr, "optimise for size"}};
constexpr Flag kFuelFlag{"--comptime-fuel", "STEPS",
                         "the limit for each constant, and for a kernel"};
constexpr Flag kTimeFlag{"--time-limit", "SECONDS",
                         "the limit for each build, which is otherwise 60"};

std::vector<Flag> ExploreFlags() {
  std::vector<Flag> flags = {kEditionFlag, kStdFlag, kFuelFlag, kInsertFlag};
  for (const Flag& flag : kLevelFlags) flags.push_back(flag);
  flags.insert(flags.end(), {kTimeFlag, kPortFlag, kNoOpenFlag, kHelpFlag});
  return flags;
}

// Those of every target that the page can show or run.
std::vector<Stage> PassesAt(Level level) {
  std::vector<Stage> all;
  for (const Target* target :
       {&kNativeTarget, &kJvmTarget, &kTileTarget, &kWasmTarget}) {
    for (Stage pass : BuildOptions{.target = target, .level = level}.Passes()) {
      if (std::ranges::count(all, pass) == 0) all.push_back(pass);
    }
  }
  return all;
}

absl::StatusOr<Session> ReadSession(const CommandLine& line) {
  if (line.operands().size() > 1) return Failure(Usage(kSynopsis));
  Session session;
  if (line.operands().empty()) {
    // Outside a project it is the playground alone.
    std::string around = WorkingProject().value_or("");
    if (!around.empty() && Project::Find(around).ok()) session.target = around;
  } else {
    session.target = line.operands()[0];
    RETURN_IF_ERROR(Project::Find(session.target).status());
  }
  session.level = LevelIn(line);
  int seconds = 0;
  if (!absl::SimpleAtoi(line.Get(kTimeFlag.name).value_or("60"), &seconds) ||
      seconds < 1 || seconds > 86400)
    return Failure("`--time-limit` takes from 1 to 86400 seconds");
  session.time_limit = std::chrono::seconds(seconds);

  BuildOptions& options = session.options;
  RETURN_IF_ERROR(EditionIn(line).status());
  options.edition = line.Get(kEditionFlag.name);
  options.std_sources =
      line.Get(kStdFlag.name).value_or(Environment("DAWN_STD"));
  options.comptime_fuel = line.Get(kFuelFlag.name);
  options.wasm_compiler = Environment("DAWN_WASM_CC");
  ASSIGN_OR_RETURN(
      options.insertions,
      InsertionsIn(line, PassesAt(session.level.value_or(Level::kFull))));
  return session;
}

}  // namespace

absl::StatusOr<int> RunExplore(std::span<const std::string> words) {
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, ExploreFlags()));
  if (line.Has("--help")) return PrintHelp(Usage(kSynopsis), ExploreFlags());
  ASSIGN_OR_RETURN(Session session, ReadSession(line));
  ASSIGN_OR_RETURN(ServerOptions options, PortIn(line, kUsualPort));
  options.has_token = true;
  options.max_body_bytes = kLargestQuestion;

  LoopbackServer server;
  RETURN_IF_ERROR(server.Listen(options));
  PageServer page(session, server);
  RETURN_IF_ERROR(PrintOutput(absl::StrCat("The explorer is at ", server.url(),
                                           "\nCtrl-C stops it.\n")));
  if (!line.Has(kNoOpenFlag.name)) OpenInBrowser(server.url());
  RETURN_IF_ERROR(
      server.Run([&](const HttpRequest& request, const Reply& reply) {
        page.Handle(request, reply);
      }));
  return kExitOk;
}

}  // namespace dawn
