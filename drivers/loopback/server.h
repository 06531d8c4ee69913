// An HTTP server that only this machine can talk to. A process has one at most.
//
// It has one thread, and waits for no client. A handler must not wait either:
// it keeps the `Reply` for later, or has a `Job` do the work. Ctrl-C ends the
// process, which stops its jobs.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/loopback/http.h"
#include "passes/lib/base/command_line.h"

struct bufferevent;
struct event;
struct event_base;
struct evhttp;
struct evhttp_request;

namespace dawn {

// The one answer that a request is owed. Copies share it, and only the first
// `Send` counts. If the last copy goes without one, the client gets a 503.
class Reply {
 public:
  explicit Reply(evhttp_request* request);
  void Send(const HttpResponse& response) const;
  // Null once it has been answered.
  evhttp_request* request() const;
  // For a caller that answers through libevent itself.
  evhttp_request* Release() const;

 private:
  struct Owed;
  std::shared_ptr<Owed> owed_;
};

// A call that is to come. Destroying this cancels it, as the call itself may.
class Awaited {
 public:
  Awaited() = default;

 private:
  friend class LoopbackServer;
  struct Call;
  std::shared_ptr<Call> call_;
};

struct ServerOptions {
  // 0 for any free one.
  int port = 0;
  // Whether to take any free port when that one is taken.
  bool may_move = false;
  // Whether every path starts with a random `/TOKEN`, which a page's relative
  // URLs then carry by themselves.
  bool has_token = false;
  size_t max_body_bytes = 1 << 20;
  // How long a request may take to arrive, and a connection may be idle.
  std::chrono::seconds patience{10};
};

inline constexpr int kMaxPort = 65535;
inline constexpr Flag kPortFlag{"--port", "N",
                                "listen on that port; 0 takes a free one"};
// Without the flag it is `usual`, or any other if that is taken.
absl::StatusOr<ServerOptions> PortIn(const CommandLine& line, int usual);

class LoopbackServer {
 public:
  // It sees only requests with this server's own host, origin and token.
  using Handler = std::function<void(const HttpRequest&, const Reply&)>;

  LoopbackServer() = default;
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;
  ~LoopbackServer();

  absl::Status Listen(const ServerOptions& options);
  // `http://127.0.0.1:PORT/`, and then `TOKEN/` if there is one.
  std::string url() const;

  // Returns what `Stop` is given.
  absl::Status Run(Handler handler);
  void Stop(absl::Status reason);

  // Calls each time that there is something to read.
  [[nodiscard]] Awaited WhenReadable(int descriptor,
                                     std::function<void()> call);
  // Calls once.
  [[nodiscard]] Awaited After(std::chrono::milliseconds delay,
                              std::function<void()> call);

 private:
  using Clock = std::chrono::steady_clock;

  Awaited Await(int descriptor, int events, std::function<void()> call);
  bufferevent* NewConnection();
  void NoteInput(bufferevent* connection);
  void Take(evhttp_request* raw);

  ServerOptions options_;
  int port_ = 0;
  // Empty, or `/TOKEN`.
  std::string prefix_;
  Handler handler_;
  absl::Status reason_to_stop_;
  event_base* events_ = nullptr;
  evhttp* http_ = nullptr;
  // When each request that is still arriving began.
  std::map<bufferevent*, Clock::time_point> arriving_;
};

}  // namespace dawn
