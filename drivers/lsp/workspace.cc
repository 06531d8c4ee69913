#include "drivers/lsp/workspace.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "drivers/lsp/positions.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

bool IsProject(const fs::path& folder) {
  std::error_code error;
  return fs::is_directory(folder / "src", error) &&
         (fs::exists(folder / "dawn.toml", error) ||
          fs::exists(folder / "src/main.dawn", error));
}

bool IsStd(const fs::path& folder) {
  std::error_code error;
  return fs::exists(folder / "prelude.dawn", error) &&
         fs::exists(folder / "internal/core.dawn", error);
}

// A standard library, or a project, or else the file with what it imports.
std::string TargetOf(const fs::path& file) {
  if (file.extension() != ".dawn") return "";
  for (fs::path above = file.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (IsStd(above)) return above;
  }
  Project project = Project::Around(file);
  return project.has_src() && IsProject(project.folder)
             ? (project.folder / "").parent_path()
             : file;
}

// Keeps each line and column as the editor counts them.
std::string Normalized(std::string text) {
  if (absl::StartsWith(text, "\xef\xbb\xbf")) text.replace(0, 3, " ");
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
}

}  // namespace

std::string Workspace::FileOf(const std::string& uri) {
  std::optional<std::string> path = PathOfUri(uri);
  if (!path)
    return unnamed_
        .emplace(uri, absl::StrCat("/nonexistent/untitled", unnamed_.size(),
                                   ".dawn"))
        .first->second;
  std::error_code error;
  std::string canonical = fs::weakly_canonical(*path, error);
  return error ? *path : canonical;
}

std::string Workspace::UriOf(const std::string& file) const {
  const Document* document = FindDocument(file);
  return document != nullptr ? document->uri : UriOfPath(file);
}

void Workspace::AddFolder(const std::string& uri) {
  std::string folder = (fs::path(FileOf(uri)) / "").parent_path();
  if (!IsProject(folder)) return;
  folders_.push_back(folder);
  analyses_.try_emplace(folder);
}

void Workspace::Open(Document document) {
  std::string file = FileOf(document.uri);
  if (document.target.empty()) document.target = TargetOf(file);
  if (!document.target.empty()) {
    unsaved_[file] = Normalized(document.text);
    analyses_.try_emplace(document.target);
  }
  documents_[file] = std::move(document);
}

void Workspace::Close(const std::string& file) {
  documents_.erase(file);
  unsaved_.erase(file);
  std::erase_if(analyses_, [&](const auto& entry) {
    return std::ranges::count(folders_, entry.first) == 0 &&
           std::ranges::none_of(documents_, [&](const auto& open) {
             return open.second.target == entry.first;
           });
  });
}

const Document* Workspace::FindDocument(const std::string& file) const {
  auto found = documents_.find(file);
  return found == documents_.end() ? nullptr : &found->second;
}

absl::StatusOr<Analysis*> Workspace::Refresh(const std::string& target) {
  std::unique_ptr<Analysis>& analysis = analyses_.at(target);
  if (analysis == nullptr) {
    LoadOptions options = defaults_;
    (IsStd(target) ? options.std_folder : options.target) = target;
    options.std_tests = IsStd(target);
    options.unsaved = &unsaved_;
    ASSIGN_OR_RETURN(analysis, Analysis::Open(options));
  }
  absl::Status status = analysis->Refresh();
  if (status.ok()) return analysis.get();
  analysis.reset();
  return status;
}

std::vector<Analysis*> Workspace::Refresh(
    std::map<std::string, std::string>* failures) {
  std::vector<Analysis*> all;
  for (const auto& [target, unused] : analyses_) {
    absl::StatusOr<Analysis*> analysis = Refresh(target);
    if (analysis.ok()) {
      all.push_back(*analysis);
    } else if (failures != nullptr) {
      (*failures)[target] = std::string(analysis.status().message());
    }
  }
  return all;
}

std::optional<Unit> Workspace::UnitOf(const std::string& file) {
  const Document* document = FindDocument(file);
  if (document == nullptr || document->target.empty()) return std::nullopt;
  Analysis* analysis = Refresh(document->target).value_or(nullptr);
  const Module* module =
      analysis == nullptr ? nullptr : analysis->FindFile(file);
  if (module == nullptr) return std::nullopt;
  return Unit{*analysis, *module};
}

Edition Workspace::EditionOf(const std::string& file) const {
  return Project::Around(file).StatedEdition().value_or(defaults_.edition);
}

void Workspace::Suppose(const UnsavedFiles& texts,
                        absl::FunctionRef<void()> inspect) {
  UnsavedFiles real = unsaved_;
  for (const auto& [file, text] : texts) unsaved_[file] = text;
  inspect();
  unsaved_ = std::move(real);
}

}  // namespace dawn
