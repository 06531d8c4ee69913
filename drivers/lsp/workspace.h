// The documents that an editor has open, and an analysis of each one's project.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "drivers/analysis/analysis.h"

namespace dawn {

// One of the editor's buffers. Through links, a file may have several.
struct Document {
  // Fails when an edit that is computed from `text` might not fit the buffer.
  absl::Status CheckInStep() const;

  std::string uri;
  // As the editor has it.
  std::string text;
  std::optional<int64_t> version;
  // False from a change that could not be read, until a whole text comes.
  bool is_in_step = true;
  std::string file;
  // The key of its analysis. Empty when it is no Dawn file.
  std::string target;
};

// A module, with the analysis that it is part of.
struct Unit {
  Analysis& analysis;
  const Module& module;
};

// Files are named by their canonical paths.
class Workspace {
 public:
  // `defaults` has the edition and the std.
  explicit Workspace(LoadOptions defaults) : defaults_(std::move(defaults)) {}

  // As the editor spells it, or would.
  std::string UriOf(const std::string& file) const;

  // Keeps a folder's project in sight though none of its files is open.
  void AddFolder(const std::string& uri);
  // Fills in the file and the target.
  void Open(Document document);
  // Of an open document. The analyses then read this buffer of its file.
  void Update(Document document);
  void Close(const std::string& uri);
  // Null when it is not open.
  const Document* FindDocument(const std::string& uri) const;
  // By URI.
  const std::map<std::string, Document>& documents() const {
    return documents_;
  }
  // Whether its text is the one that the analyses read for its file.
  bool IsAnalysed(const Document& document) const;

  // Each is up to date. One that cannot be made leaves its reason in
  // `failures`.
  std::vector<Analysis*> Refresh(
      std::map<std::string, std::string>* failures = nullptr);
  // Up to date. Nothing when its file is not part of a program.
  std::optional<Unit> UnitOf(const Document& document);
  Edition EditionOf(const std::string& file) const;

  // Runs `inspect` as if the files had these texts.
  void Suppose(const UnsavedFiles& texts, absl::FunctionRef<void()> inspect);
  // Runs `inspect` with this buffer in the place of any other of its file.
  void LookThrough(const Document& document, absl::FunctionRef<void()> inspect);

 private:
  std::string FileOf(const std::string& uri);
  void Choose(const Document& document);
  void NoteLinks(const std::string& uri);
  absl::StatusOr<Analysis*> Refresh(const std::string& target);

  LoadOptions defaults_;
  std::map<std::string, Document> documents_;
  // For each open file, the URI of the buffer that was changed last.
  std::map<std::string, std::string> chosen_;
  UnsavedFiles unsaved_;
  // The folders that the editor reaches through a link, and how it spells them.
  std::map<std::string, std::string> linked_folders_;
  std::vector<std::string> folders_;
  // Null until it is first needed.
  std::map<std::string, std::unique_ptr<Analysis>> analyses_;
  // The made-up paths of documents that have none.
  std::map<std::string, std::string> unnamed_;
};

}  // namespace dawn
