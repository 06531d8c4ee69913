#include "drivers/lsp/fixes.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "drivers/lsp/buffer_text.h"
#include "drivers/lsp/positions.h"
#include "drivers/lsp/remedies.h"

namespace dawn {
namespace {

// From the worst.
enum class Verdict {
  kHarmful,
  // It brings to light errors elsewhere, which this one had hidden.
  kUncovers,
  kClean
};

// An error, wherever an edit may move it.
using ErrorKey = std::tuple<std::string, std::string, std::string>;

ErrorKey KeyOf(const std::string& file, const Diagnostic& error) {
  return {file, error.code, error.message};
}

std::vector<std::string> DocsOf(const Module& module) {
  std::vector<std::string> docs = {module.outline.doc()};
  for (const Entry* entry : module.outline.all()) docs.push_back(entry->doc);
  return docs;
}

class Judge {
 public:
  Judge(Workspace& workspace, const Document& document, const Unit& unit)
      : workspace_(workspace),
        document_(document),
        text_(unit.module.source().text),
        docs_(DocsOf(unit.module)),
        syntax_error_count_(unit.module.syntax_errors.size()) {
    for (const auto& [file, error] : unit.analysis.Errors())
      errors_.insert(KeyOf(file, error));
  }

  Verdict Try(const Diagnostic& error, const Edits& edits) {
    Verdict verdict = Verdict::kHarmful;
    workspace_.Suppose({{document_.file, Edited(text_, edits)}}, [&] {
      if (std::optional<Unit> unit = workspace_.UnitOf(document_))
        verdict = Inspect(*unit, error, edits);
    });
    return verdict;
  }

 private:
  Verdict Inspect(const Unit& unit, const Diagnostic& mended,
                  const Edits& edits) const {
    if (unit.module.syntax_errors.size() > syntax_error_count_ ||
        DocsOf(unit.module) != docs_)
      return Verdict::kHarmful;
    std::multiset<ErrorKey> known = errors_;
    ErrorKey gone = KeyOf(document_.file, mended);
    if (auto found = known.find(gone); found != known.end()) known.erase(found);
    std::set<int> lines = LinesAtStake(unit.module, mended, edits);
    Verdict verdict = Verdict::kClean;
    for (const auto& [file, error] : unit.analysis.Errors()) {
      if (auto found = known.find(KeyOf(file, error)); found != known.end()) {
        known.erase(found);
        continue;
      }
      // `check` looks for these two only where all else is right.
      bool was_hidden =
          error.code != mended.code && (HasCode(error, Code::kUnusedImport) ||
                                        HasCode(error, Code::kNotExhaustive));
      if (file != document_.file || KeyOf(file, error) == gone ||
          HasCode(error, Code::kDuplicateName) ||
          (lines.contains(error.location.line) && !was_hidden))
        return Verdict::kHarmful;
      verdict = Verdict::kUncovers;
    }
    return verdict;
  }

  // In the edited text: those of the error and of what was added.
  std::set<int> LinesAtStake(const Module& edited, const Diagnostic& error,
                             const Edits& edits) const {
    LineMap lines(edited.source().text);
    auto line_of = [&](int offset) {
      return lines.PositionOf(offset).line + 1;
    };
    std::set<int> touched = {
        line_of(Moved(LineMap(text_).SpanOf(error.location).begin, edits))};
    for (const Edit& edit : edits) {
      int end = Moved(edit.span.end, edits);
      for (int at = end - static_cast<int>(edit.text.size()); at < end; ++at) {
        if (edited.source().text[at] != '\n') touched.insert(line_of(at));
      }
    }
    return touched;
  }

  Workspace& workspace_;
  const Document& document_;
  std::string text_;
  std::vector<std::string> docs_;
  size_t syntax_error_count_;
  std::multiset<ErrorKey> errors_;
};

// Each remedy in the first of its forms that does no harm, unless another
// remedy does better.
std::vector<Fix> BestFixes(Judge& judge, const Diagnostic& error,
                           const std::vector<Remedy>& remedies) {
  std::map<Verdict, std::vector<Fix>> fixes;
  for (const Remedy& remedy : remedies) {
    for (const Edits& form : remedy.forms) {
      Verdict verdict = judge.Try(error, form);
      if (verdict == Verdict::kHarmful) continue;
      fixes[verdict].push_back({remedy.title, error, form});
      break;
    }
  }
  return fixes.empty() ? std::vector<Fix>() : fixes.rbegin()->second;
}

}  // namespace

std::vector<Fix> FixesOn(Workspace& workspace, const Document& document,
                         int first_line, int last_line) {
  // Each trial checks the module again.
  constexpr size_t kMostErrors = 20;
  std::optional<Unit> unit = workspace.UnitOf(document);
  if (!unit) return {};
  std::vector<Diagnostic> errors = unit->module.check_errors;
  SortDiagnostics(errors);
  std::vector<std::pair<Diagnostic, std::vector<Remedy>>> cases;
  for (const Diagnostic& error : errors) {
    if (error.location.line < first_line || error.location.line > last_line ||
        cases.size() == kMostErrors)
      continue;
    std::vector<Remedy> remedies =
        RemediesFor(*unit, error, HasByteOrderMark(document.text) ? 1 : 0);
    if (!remedies.empty()) cases.emplace_back(error, std::move(remedies));
  }
  if (cases.empty()) return {};
  Judge judge(workspace, document, *unit);
  std::vector<Fix> fixes;
  for (const auto& [error, remedies] : cases)
    std::ranges::move(BestFixes(judge, error, remedies),
                      std::back_inserter(fixes));
  return fixes;
}

}  // namespace dawn
