#include "drivers/loopback/proxy.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "ir-schema/base/status.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// A stream of events may be silent for long.
constexpr int kLongestSilenceSeconds = 3600;

const LazyRE2 kProxyValue = {
    R"(((?:/[^/]+)+)/?=http://(?:127\.0\.0\.1|localhost):(\d{1,5})/?)"};

// These are about one connection, and each side has its own.
constexpr const char* kConnectionHeaders[] = {
    "connection",        "expect", "keep-alive", "te", "trailer",
    "transfer-encoding", "upgrade"};

void CopyHeaders(evhttp_request* from, evhttp_request* to) {
  evkeyvalq* copies = evhttp_request_get_output_headers(to);
  for (evkeyval* header = evhttp_request_get_input_headers(from)->tqh_first;
       header != nullptr; header = header->next.tqe_next) {
    if (std::ranges::count(kConnectionHeaders,
                           absl::AsciiStrToLower(header->key)) == 0)
      evhttp_add_header(copies, header->key, header->value);
  }
  evhttp_add_header(copies, "Connection", "close");
}

// One request and its answer. It deletes itself once either side has ended.
class Exchange {
 public:
  Exchange(int port, Reply reply)
      : port_(port),
        reply_(std::move(reply)),
        client_(evhttp_request_get_connection(reply_.request())),
        events_(evhttp_connection_get_base(client_)),
        backend_(
            evhttp_connection_base_new(events_, nullptr, "127.0.0.1", port)) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange() { evhttp_connection_free(backend_); }

  void Start(const HttpRequest& request) {
    evhttp_connection_set_timeout(client_, kLongestSilenceSeconds);
    evhttp_connection_set_timeout(backend_, kLongestSilenceSeconds);
    evhttp_connection_set_closecb(
        client_,
        [](evhttp_connection*, void* self) {
          Of(self).client_ = nullptr;
          Of(self).DeleteSoon();
        },
        this);

    evhttp_request* asked = evhttp_request_new(
        [](evhttp_request* answer, void* self) { Of(self).End(answer); }, this);
    evhttp_request_set_header_cb(asked, [](evhttp_request* answer, void* self) {
      Of(self).TakeHeaders(answer);
      return 0;
    });
    evhttp_request_set_chunked_cb(
        asked,
        [](evhttp_request* answer, void* self) { Of(self).TakePart(answer); });
    CopyHeaders(reply_.request(), asked);
    // A body that came in chunks is whole by now.
    if (request.headers.contains("transfer-encoding")) {
      evkeyvalq* headers = evhttp_request_get_output_headers(asked);
      evhttp_remove_header(headers, "Content-Length");
      evhttp_add_header(headers, "Content-Length",
                        absl::StrCat(request.body.size()).c_str());
    }
    evbuffer_add(evhttp_request_get_output_buffer(asked), request.body.data(),
                 request.body.size());
    if (evhttp_make_request(backend_, asked,
                            evhttp_request_get_command(reply_.request()),
                            request.target.c_str()) != 0)
      End(nullptr);
  }

 private:
  static Exchange& Of(void* self) { return *static_cast<Exchange*>(self); }

  void TakeHeaders(evhttp_request* answer) {
    int status = evhttp_request_get_response_code(answer);
    if (client_ == nullptr || status < HTTP_OK) return;
    answered_ = reply_.Release();
    CopyHeaders(answer, answered_);
    evhttp_send_reply_start(answered_, status,
                            evhttp_request_get_response_code_line(answer));
  }

  void TakePart(evhttp_request* answer) {
    if (answered_ != nullptr)
      evhttp_send_reply_chunk(answered_,
                              evhttp_request_get_input_buffer(answer));
  }

  // `answer` is null if it broke off.
  void End(evhttp_request* answer) {
    if (client_ != nullptr) {
      evhttp_connection_set_closecb(client_, nullptr, nullptr);
      // The client must not take a part of the answer for all of it.
      if (answered_ != nullptr && answer == nullptr)
        shutdown(bufferevent_getfd(evhttp_connection_get_bufferevent(client_)),
                 SHUT_RDWR);
      client_ = nullptr;
    }
    DeleteSoon();
  }

  // Not at once, as libevent is still at work on one of the connections.
  void DeleteSoon() {
    if (std::exchange(is_over_, true)) return;
    event_base_once(
        events_, -1, EV_TIMEOUT,
        [](int, int16_t, void* self) {
          Of(self).FinishReply();
          delete &Of(self);
        },
        this, nullptr);
  }

  // libevent frees a request by this, also one whose client has gone.
  void FinishReply() {
    if (answered_ != nullptr) return evhttp_send_reply_end(answered_);
    reply_.Send(TextResponse(
        502, absl::StrCat("no answer came from http://127.0.0.1:", port_,
                          ", to which `--proxy` leads")));
  }

  int port_;
  Reply reply_;
  // Null once it has gone, or has had all that it will get.
  evhttp_connection* client_;
  event_base* events_;
  evhttp_connection* backend_;
  // The client's request, once its answer has begun.
  evhttp_request* answered_ = nullptr;
  bool is_over_ = false;
};

}  // namespace

absl::StatusOr<Proxies> Proxies::In(const CommandLine& line) {
  Proxies proxies;
  for (const std::string& given : line.GetAll(kProxyFlag.name)) {
    std::string path;
    int port = 0;
    if (!RE2::FullMatch(given, *kProxyValue, &path, &port) || port == 0 ||
        port > kMaxPort)
      return Failure(
          "`--proxy` takes a path and a server on this machine, as in "
          "`/api=http://127.0.0.1:8080`, not `",
          given, "`");
    proxies.ports_[PercentDecoded(path) + "/"] = port;
  }
  return proxies;
}

bool Proxies::LeadsTo(int port) const {
  return std::ranges::any_of(
      ports_, [&](const auto& entry) { return entry.second == port; });
}

std::optional<int> Proxies::PortFor(const HttpRequest& request) const {
  std::optional<int> found;
  // A path comes before those that it holds.
  for (const auto& [path, port] : ports_) {
    if ((request.path + "/").starts_with(path)) found = port;
  }
  return found;
}

void Forward(int port, const HttpRequest& request, const Reply& reply) {
  if (absl::AsciiStrToLower(request.Header("upgrade")) == "websocket")
    return reply.Send(TextResponse(501, "`--proxy` passes on no WebSocket"));
  (new Exchange(port, reply))->Start(request);
}

}  // namespace dawn
