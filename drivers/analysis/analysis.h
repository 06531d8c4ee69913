// The passes from `load` to `fold`, run in this process on one target. After a
// change it repeats only the work that the change can reach.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "drivers/analysis/module.h"
#include "passes/check/check.h"
#include "passes/lib/core/core_library.h"
#include "passes/load/loader.h"

namespace dawn {

class Analysis {
 public:
  // With no `std_folder` among the options, std is the installed one.
  static absl::StatusOr<std::unique_ptr<Analysis>> Open(LoadOptions options);

  // Catches up with the files, and with the unsaved texts of the options.
  absl::Status Refresh();
  void AllowUnusedImportsIn(std::string file) {
    lenient_file_ = std::move(file);
  }
  // Evaluates constants, which only adds errors.
  void Evaluate();
  // Checks `module` with another text, to learn what fits at `offset`. The
  // declarations are then that text's, until the next `Refresh`.
  std::unique_ptr<Module> Probe(const Module& module, SyntaxModule syntax,
                                int offset);

  // Each after those that it imports. Of std, only what was loaded as source.
  const std::vector<Module*>& modules() const { return order_; }
  // Null when there is none. A module of the installed std has no index.
  const Module* Find(Symbol name);
  // The same, but only among `modules`.
  const Module* FindLoaded(Symbol name) const;
  const Module* FindFile(const std::string& file) const;
  const Entry* FindEntry(const Referent& referent);

  // Of a sound module.
  const CoreModule& Lowered(Module& module);

  // Each with its file, which is empty when it has none.
  std::vector<std::pair<std::string, Diagnostic>> Errors() const;

  const Declarations& declarations() const { return declarations_; }
  Exports& exports() { return checker_.exports(); }
  const JavaClasses& java() const { return java_; }
  const std::map<std::string, std::string>& module_roots() const {
    return module_roots_;
  }

 private:
  explicit Analysis(LoadOptions options) : options_(std::move(options)) {}

  // False when the set of modules, or their order, may have changed.
  bool TakeEdits();
  absl::Status Reload();
  void SetSource(Module& module, Source source);
  void PrepareJava();
  absl::Status CheckAll();
  absl::Status Check(Module& module);
  // What tells whether a file has changed.
  std::string StampOfFile(const std::string& file) const;
  // Null when the module has errors, or no such function.
  const Function* FindCode(Module& owner, Symbol name);
  bool HasCurrentConstants(const Module& module);
  void Evaluate(Module& module);

  LoadOptions options_;
  std::string folder_;
  std::string lenient_file_;
  Declarations declarations_;
  CoreLibrary std_code_;
  JavaIndex java_index_;
  JavaClasses java_{java_index_};
  bool has_java_ = false;
  Checker checker_{declarations_, &java_};

  absl::flat_hash_map<Symbol, std::unique_ptr<Module>> modules_;
  absl::flat_hash_map<Symbol, std::unique_ptr<Module>> installed_;
  std::vector<Module*> order_;
  std::vector<Diagnostic> load_errors_;
  std::map<std::string, std::string> module_roots_;
  // Of the sources, their folders and the manifests, as they were loaded.
  std::map<std::string, std::string> stamps_;
  std::vector<std::string> unsaved_names_;
  int64_t interface_changes_ = 0;
};

}  // namespace dawn
