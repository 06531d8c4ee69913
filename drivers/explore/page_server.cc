#include "drivers/explore/page_server.h"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <utility>

#include "drivers/base/toolchain.h"
#include "ir-schema/base/status.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kApi[] = "/api/";
constexpr size_t kMostPending = 8;
// Enough for a few tabs. A page builds again if its own has gone.
constexpr size_t kMostKept = 4;
// For each process.
constexpr rlim_t kMostMemory = rlim_t{4} << 30;
constexpr rlim_t kLargestFile = rlim_t{1} << 30;
// Lets a build say which pass ran past the limit.
constexpr std::chrono::seconds kGrace(2);

constexpr char kPolicy[] =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "
    "style-src 'self'; img-src 'self'; connect-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

// The passes inherit them.
void SetLimits() {
  for (auto [resource, most] : {std::pair(RLIMIT_DATA, kMostMemory),
                                {RLIMIT_FSIZE, kLargestFile},
                                {RLIMIT_CORE, 0}}) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
  }
}

HttpResponse ResponseTo(const Question& question,
                        absl::StatusOr<std::string> answer) {
  if (answer.ok())
    return {
        .media_type = question.kind == "wasm" ? "application/wasm" : kJsonType,
        .body = *std::move(answer)};
  const absl::Status& status = answer.status();
  int code = absl::IsInvalidArgument(status)    ? 400
             : absl::IsUnavailable(status)      ? 422
             : absl::IsDeadlineExceeded(status) ? 504
                                                : 500;
  return TextResponse(code, std::string(status.message()));
}

}  // namespace

PageServer::PageServer(const Session& session, LoopbackServer& server)
    : session_(session), server_(server) {
  fs::path folder = SharedPath("explore");
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error))
    files_["/" + entry->path().lexically_relative(folder).string()] =
        entry->path();
  files_["/"] = folder / "page/index.html";
  files_["/icon.svg"] = SharedPath("doc/icon.svg");
}

void PageServer::Handle(const HttpRequest& request, const Reply& reply) {
  if (request.method == "GET") return reply.Send(PageFile(request.path));
  if (request.method != "POST" || !request.path.starts_with(kApi))
    return reply.Send(TextResponse(405, "only a question can be posted"));
  if (absl::Status status = Ask(request, reply); !status.ok())
    reply.Send(TextResponse(500, std::string(status.message())));
}

HttpResponse PageServer::PageFile(const std::string& path) const {
  auto file = files_.find(path);
  if (file == files_.end()) return TextResponse(404, "there is no such file");
  HttpResponse response = FileResponse(file->second);
  response.headers["Content-Security-Policy"] = kPolicy;
  // With these the page may share memory with the worker that runs a program.
  response.headers["Cross-Origin-Opener-Policy"] = "same-origin";
  response.headers["Cross-Origin-Embedder-Policy"] = "require-corp";
  return response;
}

absl::Status PageServer::Ask(const HttpRequest& request, const Reply& reply) {
  std::string tab = request.Parameter("tab");
  Question question{request.path.substr(sizeof kApi - 1), request.body,
                    ++question_count_};
  ASSIGN_OR_RETURN(question.keeping, Descriptor::InMemory());
  // A question that is dropped is answered 503.
  pending_.remove_if([&](const Pending& other) {
    return !tab.empty() && other.tab == tab &&
           other.question.kind == question.kind;
  });
  if (pending_.size() == kMostPending) pending_.pop_front();

  auto asked = pending_.emplace(pending_.end(), server_);
  asked->tab = tab;
  asked->question = std::move(question);
  absl::Status started = asked->job.Start(
      [&] {
        SetLimits();
        std::signal(SIGPIPE, SIG_IGN);
        return AnswerQuestion(session_, kept_, asked->question);
      },
      [this, asked, reply](absl::StatusOr<std::string> answer) {
        Question& answered = asked->question;
        if (answer.ok() && answered.kind == "build")
          kept_[answered.number] = std::move(answered.keeping);
        if (kept_.size() > kMostKept) kept_.erase(kept_.begin());
        reply.Send(ResponseTo(answered, std::move(answer)));
        pending_.erase(asked);
      },
      session_.time_limit + kGrace);
  if (!started.ok()) pending_.erase(asked);
  return started;
}

}  // namespace dawn
