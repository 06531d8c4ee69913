// Serves the explorer's page, and has its questions answered.
#pragma once

#include <list>
#include <map>
#include <string>

#include "drivers/explore/answers.h"
#include "drivers/loopback/job.h"
#include "drivers/loopback/server.h"

namespace dawn {

class PageServer {
 public:
  PageServer(const Session& session, LoopbackServer& server);

  // A GET takes a file of the page, and a POST to `/api/KIND?tab=NAME` asks a
  // question. That cancels the same tab's last one of that kind.
  void Handle(const HttpRequest& request, const Reply& reply);

 private:
  struct Pending {
    explicit Pending(LoopbackServer& server) : job(server) {}

    std::string tab;
    Question question;
    Job job;
  };

  HttpResponse PageFile(const std::string& path) const;
  absl::Status Ask(const HttpRequest& request, const Reply& reply);

  const Session& session_;
  LoopbackServer& server_;
  // By the path that asks for each.
  std::map<std::string, std::string> files_;
  // The oldest is first.
  std::list<Pending> pending_;
  KeptBuilds kept_;
  int question_count_ = 0;
};

}  // namespace dawn
