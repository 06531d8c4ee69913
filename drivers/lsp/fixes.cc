#include "drivers/lsp/fixes.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "drivers/lsp/buffer_text.h"
#include "drivers/lsp/import_edits.h"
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

class Judge {
 public:
  Judge(Workspace& workspace, const Document& document, const Unit& unit)
      : workspace_(workspace),
        document_(document),
        text_(unit.module.source().text),
        docs_(DocsOf(unit.module.outline)),
        syntax_error_count_(unit.module.syntax_errors.size()) {
    for (const auto& [file, error] : unit.analysis.Errors())
      errors_.insert(KeyOf(file, error));
    // Of several errors at one place, those show only the first.
    for (const Diagnostic& error : unit.module.check_errors) {
      ErrorKey key = KeyOf(document.file, error);
      if (!errors_.contains(key)) errors_.insert(key);
    }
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
        DocsOf(unit.module.outline) != docs_)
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
      // An effect that is declared passes on to the callers.
      if (HasCode(mended, Code::kUndeclaredEffect) &&
          error.code == mended.code && KeyOf(file, error) != gone) {
        verdict = Verdict::kUncovers;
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

// The first of the remedy's forms that is as good as `enough`, or else the
// first that does no harm.
std::pair<Verdict, Fix> BestForm(Judge& judge, const Diagnostic& error,
                                 const Remedy& remedy, Verdict enough) {
  std::pair<Verdict, Fix> best = {Verdict::kHarmful, {}};
  for (auto form = remedy.forms.begin();
       form != remedy.forms.end() && best.first < enough; ++form) {
    if (std::find(remedy.forms.begin(), form, *form) != form) continue;
    if (Verdict verdict = judge.Try(error, *form); verdict > best.first)
      best = {verdict, {remedy.title, error, *form, remedy.use_line}};
  }
  return best;
}

// Each remedy that does no harm, unless another does better. But whether to
// declare an effect or to handle it is for the user to say.
std::vector<Fix> BestFixes(Judge& judge, const Diagnostic& error,
                           const std::vector<Remedy>& remedies) {
  bool is_effect = HasCode(error, Code::kUndeclaredEffect);
  std::map<Verdict, std::vector<Fix>> fixes;
  for (const Remedy& remedy : remedies) {
    auto [verdict, fix] = BestForm(
        judge, error, remedy, is_effect ? Verdict::kClean : Verdict::kUncovers);
    if (verdict != Verdict::kHarmful)
      fixes[is_effect ? Verdict::kClean : verdict].push_back(std::move(fix));
  }
  return fixes.empty() ? std::vector<Fix>() : fixes.rbegin()->second;
}

// The fixes of each of the first few errors that `wants` takes, and that
// have a remedy.
std::vector<std::vector<Fix>> FixesByError(
    Workspace& workspace, const Document& document,
    absl::FunctionRef<bool(const Diagnostic&)> wants) {
  // Each trial checks the module again.
  constexpr size_t kMostErrors = 20;
  std::optional<Unit> unit = workspace.UnitOf(document);
  if (!unit) return {};
  std::vector<Diagnostic> errors = unit->module.check_errors;
  SortDiagnostics(errors);
  std::vector<std::pair<Diagnostic, std::vector<Remedy>>> cases;
  for (const Diagnostic& error : errors) {
    if (cases.size() == kMostErrors || !wants(error)) continue;
    std::vector<Remedy> remedies =
        RemediesFor(*unit, error, FirstEditable(document.text));
    if (!remedies.empty()) cases.emplace_back(error, std::move(remedies));
  }
  if (cases.empty()) return {};
  Judge judge(workspace, document, *unit);
  std::vector<std::vector<Fix>> fixes;
  fixes.reserve(cases.size());
  for (const auto& [error, remedies] : cases)
    fixes.push_back(BestFixes(judge, error, remedies));
  return fixes;
}

}  // namespace

std::vector<Fix> FixesOn(Workspace& workspace, const Document& document,
                         int first_line, int last_line) {
  std::vector<Fix> all;
  for (std::vector<Fix>& fixes :
       FixesByError(workspace, document, [&](const Diagnostic& error) {
         return first_line <= error.location.line &&
                error.location.line <= last_line;
       }))
    std::ranges::move(fixes, std::back_inserter(all));
  return all;
}

std::set<std::string> SureImports(Workspace& workspace,
                                  const Document& document) {
  std::set<std::string> tried;
  std::set<std::string> lines;
  for (std::vector<Fix>& fixes :
       FixesByError(workspace, document, [&](const Diagnostic& error) {
         return HasCode(error, Code::kUndefinedName) &&
                tried.insert(error.message).second;
       })) {
    std::erase_if(fixes, [](const Fix& fix) { return fix.use_line.empty(); });
    if (fixes.size() == 1) lines.insert(fixes[0].use_line);
  }
  return lines;
}

}  // namespace dawn
