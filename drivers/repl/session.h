// Takes a session's entries, one at a time. docs/internals/repl.md says how.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "drivers/analysis/analysis.h"
#include "drivers/repl/runner.h"
#include "drivers/repl/scope.h"
#include "drivers/repl/statements.h"

namespace dawn {

class Session {
 public:
  // `file` is where its module would be, if it were saved.
  static absl::StatusOr<std::unique_ptr<Session>> Open(const std::string& file,
                                                       Edition edition,
                                                       const Inputs& inputs,
                                                       bool shares_input);

  // Each prints its answer or its errors. A failed status ends only the entry.
  absl::Status Declare(const EntryText& entry);
  absl::Status Run(const EntryText& entry);
  absl::Status TellType(const EntryText& expression);
  absl::Status Forget(const std::string& name);

 private:
  // What an entry leaves: a name with its type, and how its value is printed.
  struct Outcome;
  struct Inferred {
    std::vector<Statements::Bound> names;
    std::vector<Type> types;
    // Of a function that runs the entry, and gives its last expression.
    Type whole = nullptr;
  };

  Session(std::string file, Edition edition, std::string folder, Runner runner)
      : file_(std::move(file)),
        edition_(edition),
        folder_(std::move(folder)),
        runner_(std::move(runner)) {}

  // The module up to its entry. The types in `shown` gain a `derive Show`.
  Draft Compose(Scope& scope, const std::set<Symbol>& shown = {}) const;
  // Gives the errors, at their places in the session.
  absl::StatusOr<std::vector<Diagnostic>> Check(const Draft& draft,
                                                const Scope& scope);
  // The same, but it prints them, and says whether there were none.
  absl::StatusOr<bool> Accepts(const Draft& draft, const Scope& scope);
  absl::StatusOr<std::optional<Inferred>> Infer(const EntryText& entry,
                                                const Statements& statements);
  absl::Status ChooseShows(Scope& scope, std::vector<Outcome>& outcomes,
                           std::set<Symbol>& shown);
  void WriteEntry(const EntryText& entry, const Statements& statements,
                  const Inferred& inferred,
                  const std::vector<Outcome>& outcomes,
                  const std::vector<int>& released, const std::string& io,
                  Draft& draft) const;
  absl::StatusOr<bool> Execute(const Draft& draft, const Scope& scope);

  const Module& module() const { return *analysis_->FindFile(file_); }
  Symbol NameOf(const std::string& declared) const {
    return Qualify(module_name_, declared);
  }

  std::string file_;
  Edition edition_;
  std::string folder_;
  Runner runner_;
  UnsavedFiles unsaved_;
  std::unique_ptr<Analysis> analysis_;
  Symbol module_name_;
  Scope scope_;
};

}  // namespace dawn
