// The site that `serve` shows: the last good build, and `web` as it is now.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "drivers/loopback/http.h"
#include "drivers/serve/web_folder.h"
#include "passes/load/project.h"

namespace dawn {

// No file of a site has such a name.
inline constexpr char kScriptPath[] = "/.dawn/reload.js";
inline constexpr char kStatePath[] = "/.dawn/state";

struct LiveSite {
  // Each page gets the script that reloads it.
  HttpResponse Answer(const HttpRequest& request) const;

  Project project;
  WebFolder web;
  // The contents by name. Empty until a build has succeeded.
  std::map<std::string, std::string> built;
  // A page that was loaded at another version is out of date.
  std::string version;

 private:
  // The name of the file that a decoded path gives, or nothing. The path has
  // the base.
  std::optional<std::string> NameAt(const std::string& path) const;
  std::optional<std::string> MeantFromRoot(const HttpRequest& request) const;
  HttpResponse AnswerOutsideBase(const HttpRequest& request) const;
  HttpResponse Content(const std::string& name) const;
};

}  // namespace dawn
