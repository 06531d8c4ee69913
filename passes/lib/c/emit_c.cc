#include "passes/lib/c/emit_c.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/c/unit_printer.h"
#include "passes/lib/core/call_graph.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

// Instructions in a unit. The C compiler inlines only within one, but takes
// seconds for this many, and after an edit that is the wait.
constexpr int kUnitSize = 6000;
// Most calls of a large program cross units anyway.
constexpr int kLargeProgram = 10 * kUnitSize;
constexpr int kSmallUnitSize = 1500;
// One unit gives the smallest and fastest module, and is worth a longer wait.
constexpr int kLargestWholeForWasm = 5 * kUnitSize;

constexpr char kForks[] = "#define DAWN_FORKS\n";
constexpr char kDebugHeader[] = "dawn_debug.h";

using Unit = std::vector<const Function*>;

Unit AllOf(const CoreModule& program) {
  Unit all;
  for (const Function& function : program.functions()) all.push_back(&function);
  return all;
}

int64_t SizeOf(const CoreModule& program) {
  int64_t size = 0;
  for (const Function& function : program.functions())
    size += function.InstructionCount();
  return size;
}

// Keeps a module's functions together, as they call each other most.
std::vector<Unit> Partition(const CoreModule& program, bool is_fine) {
  Unit all = AllOf(program);
  int unit_size =
      is_fine || SizeOf(program) > kLargeProgram ? kSmallUnitSize : kUnitSize;
  std::sort(all.begin(), all.end(), [](const Function* a, const Function* b) {
    return a->name < b->name;
  });
  std::vector<Unit> units(1);
  int size = 0;
  for (const Function* function : all) {
    // A cut depends mostly on the name before it, so an edit moves few cuts.
    bool is_cut =
        size > 2 * unit_size ||
        (size > unit_size && StableHash(function->name.str()) % 16 == 0);
    if (is_cut) {
      units.emplace_back();
      size = 0;
    }
    units.back().push_back(function);
    size += function->InstructionCount();
  }
  return units;
}

std::string IncludeLine(bool calls_c) {
  return calls_c ? "#include \"dawn_loan.h\"\n\n" : "#include \"dawn.h\"\n\n";
}

std::vector<std::string> PrintUnits(const CoreModule& program, bool calls_c,
                                    const DebugInfo* debug, CTarget target,
                                    bool is_fine = false) {
  std::vector<Unit> units = Partition(program, is_fine);
  absl::flat_hash_map<Symbol, size_t> homes;
  homes.reserve(program.functions().size());
  for (size_t i = 0; i < units.size(); ++i) {
    for (const Function* function : units[i]) homes[function->name] = i;
  }
  absl::flat_hash_set<Symbol> shared;
  for (const Function& function : program.functions()) {
    size_t home = homes[function.name];
    ForEachReference(function, [&](Symbol name, bool) {
      if (homes[name] != home) shared.insert(name);
    });
  }
  std::vector<std::string> texts;
  std::string includes = IncludeLine(calls_c);
  if (debug != nullptr && debug->has_frames())
    absl::StrAppend(&includes, "#include \"", kDebugHeader, "\"\n\n");
  for (const Unit& unit : units)
    texts.push_back(includes + PrintUnit(program, unit, shared, debug, target));
  return texts;
}

// Appends a file of the runtime, unless it is `included` already, with each of
// the runtime's files that it includes in the place of that line.
absl::Status AppendExpanded(const std::filesystem::path& folder,
                            const std::filesystem::path& name,
                            std::set<std::filesystem::path>& included,
                            std::string& text) {
  if (!included.insert(name).second) return absl::OkStatus();
  ASSIGN_OR_RETURN(std::string source, ReadFile(folder / name));
  for (absl::string_view line : absl::StrSplit(source, '\n')) {
    if (!absl::ConsumePrefix(&line, "#include \"")) {
      absl::StrAppend(&text, line, "\n");
      continue;
    }
    std::filesystem::path other =
        name.parent_path() / std::string(line.substr(0, line.find('"')));
    RETURN_IF_ERROR(
        AppendExpanded(folder, other.lexically_normal(), included, text));
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<ArtifactFile> EmitUnits(const CoreModule& program,
                                    const DebugInfo* debug) {
  std::optional<std::string> prototypes = StubPrototypes(program);
  std::string start = OffersJobs(program) ? kForks : "";
  std::vector<ArtifactFile> files;
  for (const std::string& text :
       PrintUnits(program, prototypes.has_value(), debug, CTarget::kNative))
    files.push_back({absl::StrCat("unit", files.size(), ".c"), start + text});
  if (!start.empty())
    files.push_back({"dawn-runtime.c", start + "#include \"runtime.c\"\n"});
  if (prototypes) files.push_back({kPrototypesName, *prototypes});
  return files;
}

std::vector<std::string> EmitWasmUnits(const CoreModule& program, WasmCut cut) {
  bool calls_c = StubPrototypes(program).has_value();
  bool is_fine = cut == WasmCut::kFinely;
  if (is_fine ||
      (cut == WasmCut::kIfLarge && SizeOf(program) > kLargestWholeForWasm))
    return PrintUnits(program, calls_c, nullptr, CTarget::kWasmInUnits,
                      is_fine);
  return {IncludeLine(calls_c) +
          PrintUnit(program, AllOf(program), {}, nullptr, CTarget::kWasm)};
}

absl::StatusOr<std::string> JoinRuntime(const std::string& runtime_folder,
                                        bool calls_c) {
  std::filesystem::path folder = runtime_folder;
  std::set<std::filesystem::path> included;
  std::string text = "#define _GNU_SOURCE\n";
  if (calls_c)
    RETURN_IF_ERROR(AppendExpanded(folder, "dawn_loan.h", included, text));
  RETURN_IF_ERROR(AppendExpanded(folder, "runtime.c", included, text));
  return text;
}

absl::StatusOr<ArtifactFile> EmitStandalone(const CoreModule& program,
                                            const std::string& runtime_folder,
                                            const DebugInfo* debug) {
  std::optional<std::string> prototypes = StubPrototypes(program);
  ASSIGN_OR_RETURN(std::string text,
                   JoinRuntime(runtime_folder, prototypes.has_value()));
  if (OffersJobs(program)) text.insert(0, kForks);
  if (debug != nullptr && debug->has_frames()) {
    ASSIGN_OR_RETURN(
        std::string header,
        ReadFile(std::filesystem::path(runtime_folder) / kDebugHeader));
    text += header;
  }
  absl::StrAppend(&text, "\n", PrintUnit(program, AllOf(program), {}, debug));
  if (prototypes)
    text =
        absl::StrCat("// To check a stub, compile it with: -D", kOnlyPrototypes,
                     " -include FILE.c\n#ifdef ", kOnlyPrototypes, "\n",
                     *prototypes, "#else\n", text, "#endif\n");
  return ArtifactFile{
      "program.c",
      "// Build with: cc -O2 -ffp-contract=off FILE.c -lm -pthread\n" + text};
}

}  // namespace dawn
