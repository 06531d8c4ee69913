#include "passes/lib/c/debug_info.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/c/c_syntax.h"

namespace dawn {
namespace {

// For code that no source line stands for.
constexpr char kNoSource[] = "#line 1 \"<generated>\"\n";

// With only what an assembler takes in a name. The dot keeps it apart from
// every name of C's.
std::string LabelOf(const Function& function) {
  std::string label = absl::StrCat(
      function.location.path.empty() ? "dawn" : function.origin.module.str(),
      ".", ShownName(function).str());
  // A file's name may hold any character, and a function's only letters.
  size_t own = label.rfind('.');
  for (size_t i = 0; i < own; ++i) {
    if (!absl::ascii_isascii(label[i])) label[i] = '_';
  }
  for (char& c : label) {
    if (c == ':' || c == '/') c = '.';
    if (absl::ascii_isascii(c) && !absl::ascii_isalnum(c) && c != '.') c = '_';
  }
  return absl::ascii_isdigit(label[0]) ? "_" + label : label;
}

}  // namespace

DebugInfo::DebugInfo(const CoreModule& program, std::string project_folder,
                     std::string std_folder)
    : project_folder_(std::move(project_folder)),
      std_folder_(std::move(std_folder)) {
  // A function sorts before its lambdas and clones, and so keeps the plain
  // name.
  std::vector<const Function*> functions;
  for (const Function& function : program.functions())
    functions.push_back(&function);
  std::sort(functions.begin(), functions.end(),
            [](const Function* a, const Function* b) {
              return std::pair(a->origin.derivations != 0, a->name) <
                     std::pair(b->origin.derivations != 0, b->name);
            });
  absl::flat_hash_map<std::string, int> counts;
  for (const Function* function : functions) {
    std::string label = LabelOf(*function);
    int count = ++counts[label];
    labels_[function->name] =
        count == 1 ? label : absl::StrCat(label, ".", count);
  }
}

std::string DebugInfo::Prototype(Symbol function,
                                 const std::string& heading) const {
  const std::string& label = labels_.at(function);
  return absl::StrCat("#define ", CFunctionName(function), " ",
                      absl::StrReplaceAll(label, {{".", "\u00b7"}}), "\n",
                      heading, " __asm__(", CBytes(label), ")");
}

std::string DebugInfo::Start(const Function& function) const {
  const std::string& path = function.location.path;
  if (path.empty() || function.origin.Has(Derivation::kAdapter))
    return kNoSource;
  return absl::StrCat(
      "#line ", std::max(function.location.line, 1), " ",
      CBytes(function.origin.in_std
                 ? std_folder_ + "/" + path.substr(path.find('/') + 1)
                 : project_folder_ + "/" + path),
      "\n");
}

std::string DebugInfo::Folders() const {
  return absl::StrCat(
      kNoSource,
      "const char dawn_project_folder[] = ", CBytes(project_folder_ + "/"),
      ";\nconst char dawn_std_folder[] = ", CBytes(std_folder_ + "/"), ";\n");
}

}  // namespace dawn
