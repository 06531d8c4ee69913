#include "passes/lib/c/emit_c.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_replace.h"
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
constexpr int kLargeProgram = 20 * kUnitSize;
constexpr int kUnitSizeWhenLarge = 1500;

using Unit = std::vector<const Function*>;

// Keeps a module's functions together, as they call each other most.
std::vector<Unit> Partition(const CoreModule& program) {
  Unit all;
  int64_t total = 0;
  for (const Function& function : program.functions()) {
    all.push_back(&function);
    total += function.InstructionCount();
  }
  int unit_size = total > kLargeProgram ? kUnitSizeWhenLarge : kUnitSize;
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

Unit AllOf(const CoreModule& program) {
  Unit all;
  for (const Function& function : program.functions()) all.push_back(&function);
  return all;
}

std::string IncludeLine(bool calls_c) {
  return calls_c ? "#include \"dawn_loan.h\"\n\n" : "#include \"dawn.h\"\n\n";
}

}  // namespace

std::vector<ArtifactFile> EmitUnits(const CoreModule& program,
                                    const DebugInfo* debug) {
  std::vector<Unit> units = Partition(program);
  absl::flat_hash_map<Symbol, size_t> homes;
  for (size_t i = 0; i < units.size(); ++i) {
    for (const Function* function : units[i]) homes[function->name] = i;
  }
  absl::flat_hash_set<Symbol> shared;
  for (const Function& function : program.functions()) {
    ForEachReference(function, [&](Symbol name, bool) {
      if (homes[name] != homes[function.name]) shared.insert(name);
    });
  }
  std::optional<std::string> prototypes = StubPrototypes(program);
  std::vector<ArtifactFile> files;
  for (size_t i = 0; i < units.size(); ++i)
    files.push_back({absl::StrCat("unit", i, ".c"),
                     IncludeLine(prototypes.has_value()) +
                         PrintUnit(program, units[i], shared, debug)});
  if (prototypes) files.push_back({kPrototypesName, *prototypes});
  return files;
}

std::string EmitOneUnit(const CoreModule& program) {
  return IncludeLine(StubPrototypes(program).has_value()) +
         PrintUnit(program, AllOf(program), {}, nullptr);
}

absl::StatusOr<std::string> JoinRuntime(const std::string& runtime_folder,
                                        bool calls_c) {
  namespace fs = std::filesystem;
  std::vector<std::string> names = {"dawn.h", "internal.h", "cuda_driver.h"};
  if (calls_c) names.insert(names.end(), {"dawn_ffi.h", "dawn_loan.h"});
  std::vector<std::pair<std::string, std::string>> includes;
  includes.reserve(names.size());
  for (const std::string& name : names)
    includes.emplace_back("#include \"" + name + "\"\n", "");
  std::set<std::string> sources;
  std::error_code error;
  for (fs::directory_iterator entry(runtime_folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".c")
      sources.insert(entry->path().filename());
  }
  names.insert(names.end(), sources.begin(), sources.end());

  std::string text = "#define _GNU_SOURCE\n";
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(std::string source,
                     ReadFile(fs::path(runtime_folder) / name));
    absl::StrAppend(&text, "\n", absl::StrReplaceAll(source, includes));
  }
  return text;
}

absl::StatusOr<ArtifactFile> EmitStandalone(const CoreModule& program,
                                            const std::string& runtime_folder,
                                            const DebugInfo* debug) {
  std::optional<std::string> prototypes = StubPrototypes(program);
  ASSIGN_OR_RETURN(std::string text,
                   JoinRuntime(runtime_folder, prototypes.has_value()));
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
