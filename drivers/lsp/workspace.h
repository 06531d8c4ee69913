// The documents that an editor has open, and an analysis of each one's project.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "drivers/analysis/analysis.h"

namespace dawn {

struct Document {
  std::string uri;
  // As the editor has it.
  std::string text;
  std::optional<int64_t> version;
  // The key of its analysis. Empty when it is no Dawn file.
  std::string target;
};

// A module, with the analysis that it is part of.
struct Unit {
  Analysis& analysis;
  const Module& module;
};

// A change to a module's text.
struct Edit {
  Span span;
  std::string text;
};

// Files are named by their canonical paths.
class Workspace {
 public:
  // `defaults` has the edition and the std.
  explicit Workspace(LoadOptions defaults) : defaults_(std::move(defaults)) {}

  std::string FileOf(const std::string& uri);
  // As the editor spells it, if it has the file open.
  std::string UriOf(const std::string& file) const;

  // Keeps a folder's project in sight though none of its files is open.
  void AddFolder(const std::string& uri);
  void Open(Document document);
  void Close(const std::string& file);
  // Null when the file is not open.
  const Document* FindDocument(const std::string& file) const;
  const std::map<std::string, Document>& documents() const {
    return documents_;
  }

  // Each is up to date. One that cannot be made leaves its reason in
  // `failures`.
  std::vector<Analysis*> Refresh(
      std::map<std::string, std::string>* failures = nullptr);
  // Up to date. Nothing when the file is not open, or is not part of a program.
  std::optional<Unit> UnitOf(const std::string& file);
  Edition EditionOf(const std::string& file) const;

  // Runs `inspect` as if the files had these texts.
  void Suppose(const UnsavedFiles& texts, absl::FunctionRef<void()> inspect);

 private:
  absl::StatusOr<Analysis*> Refresh(const std::string& target);

  LoadOptions defaults_;
  std::map<std::string, Document> documents_;
  UnsavedFiles unsaved_;
  std::vector<std::string> folders_;
  // Null until it is first needed.
  std::map<std::string, std::unique_ptr<Analysis>> analyses_;
  // The made-up paths of documents that have none.
  std::map<std::string, std::string> unnamed_;
};

}  // namespace dawn
