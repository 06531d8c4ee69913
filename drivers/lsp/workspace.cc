#include "drivers/lsp/workspace.h"

#include <algorithm>
#include <filesystem>

#include "drivers/lsp/buffer_text.h"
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

}  // namespace

absl::Status Document::CheckInStep() const {
  if (is_in_step) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "a change to ", uri, " could not be read: close it and open it again"));
}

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

void Workspace::NoteLinks(const std::string& uri) {
  std::error_code error;
  for (fs::path spelled = PathOfUri(uri).value_or("");
       spelled.has_relative_path(); spelled = spelled.parent_path()) {
    fs::path canonical = fs::canonical(spelled, error);
    if (!error && canonical / "" != spelled / "" &&
        fs::is_directory(canonical, error))
      linked_folders_.emplace(canonical, spelled);
  }
}

std::string Workspace::UriOf(const std::string& file) const {
  if (auto open = chosen_.find(file); open != chosen_.end())
    return open->second;
  // Under another spelling the editor would open the file a second time.
  for (fs::path above = file; above.has_relative_path();
       above = above.parent_path()) {
    if (auto linked = linked_folders_.find(above);
        linked != linked_folders_.end())
      return UriOfPath(
          (linked->second / fs::path(file).lexically_relative(above)).string());
  }
  return UriOfPath(file);
}

void Workspace::AddFolder(const std::string& uri) {
  NoteLinks(uri);
  std::string folder = (fs::path(FileOf(uri)) / "").parent_path();
  if (!IsProject(folder)) return;
  folders_.push_back(folder);
  analyses_.try_emplace(folder);
}

void Workspace::Choose(const Document& document) {
  chosen_[document.file] = document.uri;
  if (!document.target.empty())
    unsaved_[document.file] = TextToAnalyse(document.text);
}

void Workspace::Open(Document document) {
  Close(document.uri);
  NoteLinks(document.uri);
  document.file = FileOf(document.uri);
  document.target = TargetOf(document.file);
  if (!document.target.empty()) analyses_.try_emplace(document.target);
  // A buffer that is open already may have unsaved text.
  if (!chosen_.contains(document.file)) Choose(document);
  documents_.emplace(document.uri, document);
}

void Workspace::Update(Document document) {
  Choose(document);
  Document& kept = documents_.at(document.uri);
  kept = std::move(document);
}

void Workspace::Close(const std::string& uri) {
  auto closed = documents_.extract(uri);
  if (closed.empty()) return;
  const std::string& file = closed.mapped().file;
  if (chosen_.at(file) == closed.key()) {
    chosen_.erase(file);
    unsaved_.erase(file);
    for (const auto& [unused, other] : documents_) {
      if (other.file == file) Choose(other);
    }
  }
  std::erase_if(analyses_, [&](const auto& entry) {
    return std::ranges::count(folders_, entry.first) == 0 &&
           std::ranges::none_of(documents_, [&](const auto& open) {
             return open.second.target == entry.first;
           });
  });
}

const Document* Workspace::FindDocument(const std::string& uri) const {
  auto found = documents_.find(uri);
  return found == documents_.end() ? nullptr : &found->second;
}

bool Workspace::IsAnalysed(const Document& document) const {
  const Document& chosen = documents_.at(chosen_.at(document.file));
  return &chosen == &document || chosen.text == document.text;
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

std::optional<Unit> Workspace::UnitOf(const Document& document) {
  if (document.target.empty()) return std::nullopt;
  Analysis* analysis = Refresh(document.target).value_or(nullptr);
  const Module* module =
      analysis == nullptr ? nullptr : analysis->FindFile(document.file);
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

void Workspace::LookThrough(const Document& document,
                            absl::FunctionRef<void()> inspect) {
  const Document& chosen = documents_.at(chosen_.at(document.file));
  if (&chosen == &document) return inspect();
  Choose(document);
  inspect();
  Choose(chosen);
}

}  // namespace dawn
