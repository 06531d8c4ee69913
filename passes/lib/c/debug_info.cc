#include "passes/lib/c/debug_info.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/c/c_syntax.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/marks/marks.h"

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

void AddAdapters(CoreModule& program) {
  std::vector<bool> is_value = CallGraph(program).is_value;
  for (size_t i = 0; i < is_value.size(); ++i) {
    Function& function = program.functions()[i];
    if (!is_value[i] || !HasMarks(function)) continue;
    Function moved = function;
    moved.name = Suffixed(function.name, "$shown");
    const Function& body = program.Add(std::move(moved));
    function = DerivedFrom(body, Derivation::kAdapter, function.name);
    CoreBuilder build(function);
    for (Var parameter : body.parameters())
      build.AddParameter(kEntryBlock, body.variables[parameter]);
    build.Return(build.Call(body.name, body.result, function.parameters()));
  }
}

}  // namespace

DebugInfo::DebugInfo(CoreModule& program, std::string project_folder,
                     std::string std_folder, std::string gdb_script)
    : project_folder_(std::move(project_folder)),
      std_folder_(std::move(std_folder)),
      gdb_script_(std::move(gdb_script)),
      type_bodies_(FindTypeBodies(program)) {
  if (HasMarks(program)) AddAdapters(program);
  for (const Function& function : program.functions()) {
    std::optional<DebugFrame> frame = DebugFrame::Of(function);
    if (!frame) continue;
    frames_.emplace(function.name, *std::move(frame));
    most_passed_ = std::max(most_passed_, function.parameters().size());
  }
  // A function sorts before its clones, and those before its lambdas. The first
  // keeps the plain name.
  auto rank = [](const Function* function) {
    Origin copied;
    copied.Add(Derivation::kClone);
    uint32_t own = function->origin.derivations;
    return std::tuple(own != 0, own != copied.derivations, function->name);
  };
  std::vector<const Function*> functions;
  for (const Function& function : program.functions())
    functions.push_back(&function);
  std::sort(
      functions.begin(), functions.end(),
      [&](const Function* a, const Function* b) { return rank(a) < rank(b); });
  absl::flat_hash_map<std::string, int> counts;
  for (const Function* function : functions) {
    std::string label = LabelOf(*function);
    int count = ++counts[label];
    labels_[function->name] =
        count == 1 ? label : absl::StrCat(label, ".", count);
  }
}

const DebugFrame* DebugInfo::FrameOf(Symbol function) const {
  auto found = frames_.find(function);
  return found == frames_.end() ? nullptr : &found->second;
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

std::string DebugInfo::Globals() const {
  std::string text = absl::StrCat(
      kNoSource,
      "const char dawn_project_folder[] = ", CBytes(project_folder_ + "/"),
      ";\nconst char dawn_std_folder[] = ", CBytes(std_folder_ + "/"), ";\n");
  if (!has_frames()) return text;
  DebugTypes types(type_bodies_);
  for (const auto& [name, frame] : frames_) frame.SpellAll(types);
  absl::StrAppend(&text, "DAWN_PER_THREAD dawn_debug_frame* dawn_top_frame;\n",
                  "DAWN_PER_THREAD dawn_word dawn_passed[", most_passed_,
                  "];\n", "__attribute__((used)) const char dawn_types[] = ",
                  CBytes(types.Table()), ";\n");
  // gdb loads a file of Python that this section names after a 1.
  if (!gdb_script_.empty())
    absl::StrAppend(&text,
                    "__attribute__((used, section(\".debug_gdb_scripts\")))\n"
                    "const char dawn_gdb_script[] = ",
                    CBytes("\1" + gdb_script_), ";\n");
  return text;
}

}  // namespace dawn
