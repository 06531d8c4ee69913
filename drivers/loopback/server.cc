#include "drivers/loopback/server.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <event2/listener.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/leftovers.h"

namespace dawn {
namespace {

// Other servers' cookies come too, as cookies know no ports.
constexpr int kMaxHeaderBytes = 64 << 10;
constexpr int kTokenBytes = 16;
constexpr useconds_t kPauseWithoutDescriptors = 20'000;

constexpr std::pair<const char*, const char*> kCommonHeaders[] = {
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"}};

constexpr std::pair<evhttp_cmd_type, const char*> kMethods[] = {
    {EVHTTP_REQ_GET, "GET"},        {EVHTTP_REQ_HEAD, "GET"},
    {EVHTTP_REQ_POST, "POST"},      {EVHTTP_REQ_PUT, "PUT"},
    {EVHTTP_REQ_PATCH, "PATCH"},    {EVHTTP_REQ_DELETE, "DELETE"},
    {EVHTTP_REQ_OPTIONS, "OPTIONS"}};

// Null on failure, with the cause in `errno`.
evconnlistener* ListenOn(event_base* events, int port) {
  sockaddr_in address{.sin_family = AF_INET,
                      .sin_port = htons(port),
                      .sin_addr = {htonl(INADDR_LOOPBACK)}};
  return evconnlistener_new_bind(
      events, nullptr, nullptr,
      LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
      SOMAXCONN, reinterpret_cast<sockaddr*>(&address), sizeof address);
}

int PortOf(evconnlistener* listener) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(evconnlistener_get_fd(listener),
              reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

absl::StatusOr<std::string> RandomToken() {
  std::string bytes(kTokenBytes, '\0');
  if (getentropy(bytes.data(), bytes.size()) != 0)
    return absl::UnavailableError(
        absl::StrCat("cannot make a token: ", std::strerror(errno)));
  return absl::BytesToHexString(bytes);
}

// Its time does not tell how much of a guess was right.
bool StartsWithSecret(const std::string& text, const std::string& secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

// Another site's name may resolve to this machine, and is then in `Host`.
bool IsOwnHost(const std::string& host, int port) {
  for (const char* name : {"127.0.0.1", "localhost"}) {
    if (host == absl::StrCat(name, ":", port) || (port == 80 && host == name))
      return true;
  }
  return false;
}

HttpRequest ReadRequest(evhttp_request* raw) {
  std::string target = evhttp_request_get_uri(raw);
  size_t query = target.find('?');
  HttpRequest request{.path = PercentDecoded(target.substr(0, query)),
                      .target = target};
  for (const auto& [command, name] : kMethods) {
    if (command == evhttp_request_get_command(raw)) request.method = name;
  }
  for (evkeyval* header = evhttp_request_get_input_headers(raw)->tqh_first;
       header != nullptr; header = header->next.tqe_next) {
    std::string& value = request.headers[absl::AsciiStrToLower(header->key)];
    absl::StrAppend(&value, value.empty() ? "" : ", ", header->value);
  }
  if (query != std::string::npos) {
    evkeyvalq pairs{};
    evhttp_parse_query_str(target.c_str() + query + 1, &pairs);
    for (evkeyval* pair = pairs.tqh_first; pair != nullptr;
         pair = pair->next.tqe_next)
      request.parameters[pair->key] = pair->value;
    evhttp_clear_headers(&pairs);
  }
  evbuffer* body = evhttp_request_get_input_buffer(raw);
  request.body.resize(evbuffer_get_length(body));
  evbuffer_remove(body, request.body.data(), request.body.size());
  return request;
}

void SendResponse(evhttp_request* raw, const HttpResponse& response) {
  std::map<std::string, std::string> headers = response.headers;
  headers.insert(std::begin(kCommonHeaders), std::end(kCommonHeaders));
  headers["Content-Type"] = response.media_type;
  headers["Content-Length"] = absl::StrCat(response.body.size());
  for (const auto& [name, value] : headers)
    evhttp_add_header(evhttp_request_get_output_headers(raw), name.c_str(),
                      value.c_str());
  if (evhttp_request_get_command(raw) != EVHTTP_REQ_HEAD)
    evbuffer_add(evhttp_request_get_output_buffer(raw), response.body.data(),
                 response.body.size());
  evhttp_send_reply(raw, response.status, nullptr, nullptr);
}

}  // namespace

// libevent keeps a request until it is answered, even if its client has gone.
struct Reply::Owed {
  ~Owed() {
    if (request != nullptr)
      SendResponse(request, TextResponse(503, "the request was dropped"));
  }

  evhttp_request* request = nullptr;
};

Reply::Reply(evhttp_request* request) : owed_(std::make_shared<Owed>()) {
  owed_->request = request;
}

void Reply::Send(const HttpResponse& response) const {
  if (evhttp_request* raw = Release()) SendResponse(raw, response);
}

evhttp_request* Reply::request() const { return owed_->request; }

evhttp_request* Reply::Release() const {
  return std::exchange(owed_->request, nullptr);
}

struct Awaited::Call {
  ~Call() { event_free(trigger); }

  std::function<void()> function;
  event* trigger = nullptr;
};

absl::StatusOr<ServerOptions> PortIn(const CommandLine& line, int usual) {
  std::optional<std::string> given = line.Get(kPortFlag.name);
  if (!given) return ServerOptions{.port = usual, .may_move = true};
  int port = 0;
  if (!absl::SimpleAtoi(*given, &port) || port < 0 || port > kMaxPort)
    return Failure("`--port` takes a number from 0 to ", kMaxPort, ", not `",
                   *given, "`");
  return ServerOptions{.port = port};
}

LoopbackServer::~LoopbackServer() {
  handler_ = nullptr;
  if (http_ != nullptr) evhttp_free(http_);
  if (events_ != nullptr) event_base_free(events_);
}

absl::Status LoopbackServer::Listen(const ServerOptions& options) {
  options_ = options;
  if (options.has_token) {
    ASSIGN_OR_RETURN(std::string token, RandomToken());
    prefix_ = "/" + token;
  }
  events_ = event_base_new();
  if (events_ == nullptr)
    return absl::UnavailableError("cannot start the server's event loop");
  evconnlistener* listener = ListenOn(events_, options.port);
  if (listener == nullptr && options.may_move) listener = ListenOn(events_, 0);
  if (listener == nullptr) {
    const char* cause =
        errno == EADDRINUSE ? "another program has it" : std::strerror(errno);
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on port ", options.port, ": ", cause,
        "\nhint: name another with `--port`, or `--port 0` for a free one"));
  }
  port_ = PortOf(listener);
  // Idle connections will soon give descriptors back.
  evconnlistener_set_error_cb(listener, [](evconnlistener*, void*) {
    usleep(kPauseWithoutDescriptors);
  });

  http_ = evhttp_new(events_);
  evhttp_bind_listener(http_, listener);
  uint16_t methods = 0;
  for (const auto& [command, name] : kMethods) methods |= command;
  evhttp_set_allowed_methods(http_, methods);
  evhttp_set_default_content_type(http_, nullptr);
  evhttp_set_max_headers_size(http_, kMaxHeaderBytes);
  evhttp_set_max_body_size(http_, options.max_body_bytes);
  // A client that is still sending would otherwise miss its 413.
  evhttp_set_flags(http_, EVHTTP_SERVER_LINGERING_CLOSE);
  evhttp_set_timeout(http_, options.patience.count());
  evhttp_set_bevcb(
      http_,
      [](event_base*, void* self) {
        return static_cast<LoopbackServer*>(self)->NewConnection();
      },
      this);
  evhttp_set_gencb(
      http_,
      [](evhttp_request* raw, void* self) {
        static_cast<LoopbackServer*>(self)->Take(raw);
      },
      this);
  return absl::OkStatus();
}

std::string LoopbackServer::url() const {
  return absl::StrCat("http://127.0.0.1:", port_, prefix_, "/");
}

absl::Status LoopbackServer::Run(Handler handler) {
  handler_ = std::move(handler);
  // A client may leave at any time. Children would inherit SIG_IGN.
  std::signal(SIGPIPE, [](int) {});
  // Ctrl-C is how a server ends.
  SayWhenInterrupted(isatty(STDERR_FILENO) != 0 ? "\n" : "");
  if (event_base_dispatch(events_) < 0)
    return absl::InternalError("the server's event loop failed");
  return reason_to_stop_;
}

void LoopbackServer::Stop(absl::Status reason) {
  reason_to_stop_ = std::move(reason);
  event_base_loopexit(events_, nullptr);
}

Awaited LoopbackServer::Await(int descriptor, int events,
                              std::function<void()> call) {
  Awaited awaited;
  awaited.call_ = std::make_shared<Awaited::Call>();
  awaited.call_->function = std::move(call);
  awaited.call_->trigger = event_new(
      events_, descriptor, events,
      [](int, int16_t, void* due) {
        // It is a copy, as the call may destroy its `Awaited`.
        std::function<void()> function =
            static_cast<Awaited::Call*>(due)->function;
        function();
      },
      awaited.call_.get());
  return awaited;
}

Awaited LoopbackServer::WhenReadable(int descriptor,
                                     std::function<void()> call) {
  Awaited awaited = Await(descriptor, EV_READ | EV_PERSIST, std::move(call));
  event_add(awaited.call_->trigger, nullptr);
  return awaited;
}

Awaited LoopbackServer::After(std::chrono::milliseconds delay,
                              std::function<void()> call) {
  Awaited awaited = Await(-1, 0, std::move(call));
  timeval time{delay.count() / 1000, delay.count() % 1000 * 1000};
  event_add(awaited.call_->trigger, &time);
  return awaited;
}

// libevent limits only the pause between two bytes, so the time of a whole
// request is counted here.
bufferevent* LoopbackServer::NewConnection() {
  bufferevent* connection = bufferevent_socket_new(events_, -1, 0);
  // libevent does not say when a connection ends, but none lasts this long.
  std::erase_if(arriving_, [&](const auto& entry) {
    return entry.first == connection ||
           Clock::now() - entry.second > 3 * options_.patience;
  });
  // The callback has one argument, and needs the server as well.
  static LoopbackServer* server;
  server = this;
  evbuffer_add_cb(
      bufferevent_get_input(connection),
      [](evbuffer*, const evbuffer_cb_info* change, void* changed) {
        if (change->n_added > 0)
          server->NoteInput(static_cast<bufferevent*>(changed));
      },
      connection);
  return connection;
}

void LoopbackServer::NoteInput(bufferevent* connection) {
  Clock::time_point now = Clock::now();
  Clock::time_point start = arriving_.emplace(connection, now).first->second;
  if (now - start > options_.patience)
    shutdown(bufferevent_getfd(connection), SHUT_RDWR);
}

void LoopbackServer::Take(evhttp_request* raw) {
  arriving_.erase(
      evhttp_connection_get_bufferevent(evhttp_request_get_connection(raw)));
  Reply reply(raw);
  HttpRequest request = ReadRequest(raw);
  std::string host = absl::AsciiStrToLower(request.Header("host"));
  if (!IsOwnHost(host, port_)) {
    reply.Send(TextResponse(403, "this server answers only to its own host"));
  } else if (request.headers.contains("origin") &&
             request.Header("origin") != "http://" + host) {
    reply.Send(TextResponse(403, "this server answers only its own pages"));
  } else if (!StartsWithSecret(request.path, prefix_ + "/")) {
    reply.Send(TextResponse(403, "use the address that the command printed"));
  } else {
    request.path.erase(0, prefix_.size());
    handler_(request, reply);
  }
}

}  // namespace dawn
