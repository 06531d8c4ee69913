// A program as the page has it: the files on disk, under the page's edits.
#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/explore/session.h"
#include "passes/load/loader.h"
#include "passes/load/project.h"

namespace dawn {

// Both are keyed by a file's name in diagnostics, such as `src/main.dawn`.
using FilePaths = std::map<std::string, std::string>;
using FileTexts = std::map<std::string, std::string>;

// The only files that the page may read and edit. Those of a project are all
// its modules. Those of any other file are itself and what it imports.
absl::StatusOr<FilePaths> OwnFilesOf(const Session& session);
// The name of the one that has `main`, which may not exist.
std::string EntryOf(const Project& project);

// A file with no project is moved to a folder that does not exist, with what it
// imports. So a `use` that is typed in the page cannot reach its neighbours.
struct EditedProgram {
  // Fails for an edit to a file that is not one of its own.
  static absl::StatusOr<EditedProgram> OfTarget(const Session& session,
                                                const FileTexts& edits);
  // The playground's, whose one file is main.dawn.
  static absl::StatusOr<EditedProgram> OfPlayground(const FileTexts& edits);

  // They refer to `unsaved`.
  LoadOptions OptionsToLoad(const Session& session) const;

  // What `load` is given.
  std::string operand;
  Project project;
  // Where `load` looks for each of its own files.
  FilePaths paths;
  UnsavedFiles unsaved;
};

}  // namespace dawn
