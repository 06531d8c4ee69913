#include "ir-schema/pipeline.h"

namespace dawn {
namespace {

constexpr StageInfo kStages[] = {
    {Stage::kLoad, "load", "Sources",
     "every module is found, read and in dependency order"},
    {Stage::kParse, "parse", "Syntax", "each module is a syntax tree"},
    {Stage::kCheck, "check", "Typed",
     "names, types, effects, traits and matches are sound"},
    {Stage::kDesugar, "desugar", "Typed",
     "no operators, `for`, `while`, `?`, interpolation, list literals, or "
     "named and default arguments"},
    {Stage::kTraits, "traits", "Typed",
     "no bounds or trait methods: dictionaries are arguments"},
    {Stage::kEvidence, "evidence", "Typed",
     "no handlers or operations: evidence is an argument"},
    {Stage::kMatch, "match", "Core",
     "no patterns, nested expressions or mutable locals"},
    {Stage::kFold, "fold", "Core",
     "each `const` and `comptime` block is its value"},
    {Stage::kLink, "link", "Core",
     "one module holds all that the entry reaches"},
    {Stage::kClosures, "closures", "Core",
     "a function value is a code label and its captures"},
    {Stage::kLayout, "layout", "Core", "no type parameters"},
    {Stage::kLoops, "loops", "Core", "no self tail calls"},
    {Stage::kOptimize, "optimize", "Core", "the same behaviour, sooner", true},
    {Stage::kResumable, "resumable", "Core",
     "no suspension: a suspended function saves its frame and returns"},
    {Stage::kSplit, "split", "Core", "every function fits a JVM method"},
    {Stage::kEmitJvm, "emit-jvm", "Artifact", "the program is class files"},
    {Stage::kUnwind, "unwind", "Core",
     "no `raise` or `try`: a failure is a flag"},
    {Stage::kOwn, "own", "Core", "every reference is counted"},
    {Stage::kEmitC, "emit-c", "Artifact", "the program is C11"},
    {Stage::kEmitWasm, "emit-wasm", "Artifact",
     "the program is a WebAssembly module"},
    {Stage::kEmitTile, "emit-tile", "Artifact",
     "the program is the GPU kernel that it records"},
};

}  // namespace

std::span<const StageInfo> AllStages() { return kStages; }

const StageInfo& InfoOf(Stage stage) {
  return kStages[static_cast<int>(stage)];
}

std::optional<Stage> StageNamed(absl::string_view name) {
  for (const StageInfo& info : kStages) {
    if (name == info.name) return info.stage;
  }
  return std::nullopt;
}

Stage Previous(Stage stage) {
  if (stage == Stage::kEmitWasm) return Stage::kOwn;
  return stage == Stage::kUnwind || stage == Stage::kEmitTile
             ? Stage::kResumable
             : static_cast<Stage>(static_cast<int>(stage) - 1);
}

Stage RequiredBefore(Stage stage) {
  Stage previous = Previous(stage);
  return InfoOf(previous).optional ? RequiredBefore(previous) : previous;
}

bool HasPassed(Stage stage, Stage pass) {
  return stage == pass ||
         (stage != Stage::kLoad && HasPassed(Previous(stage), pass));
}

StageRange StageRange::OfRule(absl::string_view rule) {
  StageRange range;
  size_t at = rule.find('@');
  if (at == absl::string_view::npos) return range;
  rule.remove_prefix(at + 1);
  size_t dots = rule.find("..");
  range.first = StageNamed(rule.substr(0, dots)).value_or(range.first);
  range.last = StageNamed(rule.substr(dots + 2)).value_or(range.last);
  return range;
}

}  // namespace dawn
