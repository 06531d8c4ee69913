#include "drivers/serve/serve_command.h"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/base/json.h"
#include "drivers/base/toolchain.h"
#include "drivers/loopback/browser.h"
#include "drivers/loopback/job.h"
#include "drivers/serve/app.h"
#include "drivers/serve/live_site.h"
#include "drivers/watch/notifier.h"
#include "ir-schema/base/status.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

using Clock = std::chrono::steady_clock;

// A page that has gone gives its connection back after this long.
constexpr std::chrono::seconds kLongestPoll(20);
constexpr size_t kMostErrorsInPage = 20;
constexpr size_t kLargestUpload = 32 << 20;

// The work of a job. It gives the files as a stream, or else prints the errors
// and gives them as `Aborted`, without colour.
absl::StatusOr<std::string> BuildAsStream(const AppToServe& app) {
  ErrorLog errors;
  ASSIGN_OR_RETURN(std::optional<Stream> stream,
                   BuildBrowserApp(app.operand, app.options, errors));
  if (stream) return BytesOf(*stream);
  errors.Print();
  const std::vector<Diagnostic>& all = errors.diagnostics();
  std::string text;
  for (size_t i = 0; i < std::min(all.size(), kMostErrorsInPage); ++i)
    absl::StrAppend(&text, Render(all[i]), "\n");
  if (all.size() > kMostErrorsInPage)
    absl::StrAppend(&text, "and ", all.size() - kMostErrorsInPage, " more\n");
  return absl::AbortedError(text);
}

// Prints a failure, unless the job did, and gives its text for the page.
std::string Told(const absl::Status& status) {
  if (status.ok() || absl::IsAborted(status))
    return std::string(status.message());
  std::string text = absl::StrCat("error: ", status.message(), "\n");
  PrintError(text);
  return text;
}

class AppServer {
 public:
  AppServer(const AppToServe& app, Project project, Notifier notifier)
      : app_(app),
        notifier_(std::move(notifier)),
        site_{.project = std::move(project)} {}

  absl::Status Run() {
    RETURN_IF_ERROR(Listen());
    RETURN_IF_ERROR(Resurvey());
    RETURN_IF_ERROR(PrintOutput(server_.url() + "\n"));
    if (app_.opens_browser) OpenInBrowser(server_.url());
    ListWebFolder();
    RETURN_IF_ERROR(StartBuild());
    Awaited edits = server_.WhenReadable(notifier_.descriptor(), [this] {
      if (absl::Status status = TakeEdits(); !status.ok()) server_.Stop(status);
    });
    return server_.Run([this](const HttpRequest& request, const Reply& reply) {
      Answer(request, reply);
    });
  }

 private:
  absl::Status Listen() {
    ServerOptions options = app_.server;
    options.max_body_bytes = kLargestUpload;
    // A backend that is not yet running must find its port free.
    if (app_.proxies.LeadsTo(options.port)) {
      if (!options.may_move)
        return Failure("`--proxy` leads `serve` back to its own port, ",
                       options.port);
      options.port = 0;
    }
    return server_.Listen(options);
  }

  std::string WebPath() const { return WebFolder::PathIn(site_.project); }

  absl::Status Resurvey() {
    Watched watched = app_.watched;
    watched.trees.push_back(WebPath());
    if (std::optional<std::filesystem::path> host = FindHostOf(app_.operand))
      watched.trees.push_back(*host);
    ASSIGN_OR_RETURN(survey_, notifier_.Follow(watched));
    return absl::OkStatus();
  }

  // An edit in `web` needs no build.
  absl::Status TakeEdits() {
    if (!notifier_.TakeEvents()) return absl::OkStatus();
    Survey before = survey_;
    RETURN_IF_ERROR(Resurvey());
    std::vector<std::string> changed = ChangedFiles(before, survey_);
    std::erase_if(changed, [](const std::filesystem::path& path) {
      return IsLitter(path.filename());
    });
    if (changed.empty()) return absl::OkStatus();
    PrintError(absl::StrCat("serve: ", DescribeChange(changed), "\n"));
    size_t in_web = std::ranges::count_if(changed, [&](const auto& path) {
      return path.starts_with(WebPath() + "/") && !path.ends_with(".dawn");
    });
    if (in_web > 0) ListWebFolder();
    if (in_web < changed.size()) RETURN_IF_ERROR(StartBuild());
    Announce();
    return absl::OkStatus();
  }

  void ListWebFolder() {
    absl::StatusOr<WebFolder> web = WebFolder::Of(site_.project);
    web_errors_ = Told(web.status());
    if (!web.ok()) return;
    if (web->warnings != site_.web.warnings) {
      for (const std::string& warning : web->warnings) PrintError(warning);
    }
    site_.web = *std::move(web);
    RenewVersion();
  }

  // It stops a build that is under way.
  absl::Status StartBuild() {
    return build_.Start(
        [this] { return BuildAsStream(app_); },
        [this, start = Clock::now()](absl::StatusOr<std::string> result) {
          build_errors_ =
              Told(result.ok() ? Install(*result) : result.status());
          std::chrono::duration<double> time = Clock::now() - start;
          PrintError(
              build_errors_.empty()
                  ? absl::StrFormat("serve: built in %.1f s\n", time.count())
                  : "serve: the build failed; waiting for a change\n");
          is_first_build_ = false;
          Announce();
          for (const auto& [request, reply] : std::exchange(early_, {}))
            Answer(request, reply);
        });
  }

  absl::Status Install(const std::string& bytes) {
    ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
    ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(stream));
    site_.built.clear();
    for (ArtifactFile& file : files)
      site_.built[file.name] = std::move(file.content);
    RenewVersion();
    return absl::OkStatus();
  }

  // The time differs from all that an earlier server on this port gave too.
  static std::string NewMark() {
    return absl::StrCat(Clock::now().time_since_epoch().count());
  }

  void RenewVersion() { site_.version = NewMark(); }

  HttpResponse State() const {
    return {.media_type = kJsonType,
            .body = Dump({{"mark", state_mark_},
                          {"version", site_.version},
                          {"building", build_.is_running()},
                          {"errors", web_errors_ + build_errors_}})};
  }

  void Announce() {
    state_mark_ = NewMark();
    ReleasePolls();
  }

  void ReleasePolls() {
    for (const Reply& reply : std::exchange(polls_, {})) reply.Send(State());
  }

  // A page that knows the present state gets its answer when that changes.
  void Poll(const HttpRequest& request, const Reply& reply) {
    if (request.Parameter("known") != state_mark_) return reply.Send(State());
    if (polls_.empty())
      end_of_polls_ = server_.After(kLongestPoll, [this] { ReleasePolls(); });
    polls_.push_back(reply);
  }

  void Answer(const HttpRequest& request, const Reply& reply) {
    if (std::optional<int> port = app_.proxies.PortFor(request)) {
      Forward(*port, request, reply);
    } else if (request.method != "GET") {
      HttpResponse refusal = TextResponse(
          405, "this server only gives files: `--proxy` names a backend");
      refusal.headers["Allow"] = "GET, HEAD";
      reply.Send(refusal);
    } else if (is_first_build_) {
      early_.emplace_back(request, reply);
    } else if (request.path == kStatePath) {
      Poll(request, reply);
    } else if (request.path == kScriptPath) {
      reply.Send(FileResponse(SharedPath("serve/reload.js")));
    } else {
      reply.Send(site_.Answer(request));
    }
  }

  const AppToServe& app_;
  LoopbackServer server_;
  Notifier notifier_;
  Survey survey_;
  LiveSite site_;
  Job build_{server_};
  std::string web_errors_;
  std::string build_errors_;

  // Requests wait for the end of the first build.
  bool is_first_build_ = true;
  std::vector<std::pair<HttpRequest, Reply>> early_;

  std::string state_mark_;
  std::vector<Reply> polls_;
  Awaited end_of_polls_;
};

}  // namespace

absl::Status ServeApp(const AppToServe& app) {
  // A program of another kind is refused at once. Errors wait for the page.
  ErrorLog unheard;
  RETURN_IF_ERROR(FindBrowserApp(app.operand, app.options, unheard).status());
  ASSIGN_OR_RETURN(Project project, Project::Find(app.operand));
  ASSIGN_OR_RETURN(Notifier notifier, Notifier::Open());
  return AppServer(app, std::move(project), std::move(notifier)).Run();
}

}  // namespace dawn
