#include "passes/lib/c/emit_c.h"

#include <algorithm>
#include <filesystem>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/c/unit_printer.h"
#include "passes/lib/call_graph.h"
#include "passes/lib/files.h"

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
  std::vector<ArtifactFile> files;
  for (size_t i = 0; i < units.size(); ++i)
    files.push_back({absl::StrCat("unit", i, ".c"),
                     "#include \"dawn.h\"\n\n" +
                         PrintUnit(program, units[i], shared, debug)});
  return files;
}

absl::StatusOr<ArtifactFile> EmitStandalone(const CoreModule& program,
                                            const std::string& runtime_folder,
                                            const DebugInfo* debug) {
  namespace fs = std::filesystem;
  std::error_code error;
  std::vector<fs::path> paths;
  for (fs::directory_iterator entry(runtime_folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().extension() == ".c") paths.push_back(entry->path());
  }
  std::sort(paths.begin(), paths.end());
  paths.insert(paths.begin(), {fs::path(runtime_folder) / "dawn.h",
                               fs::path(runtime_folder) / "internal.h",
                               fs::path(runtime_folder) / "cuda_driver.h"});

  std::string text =
      "// Build with: cc -O2 -ffp-contract=off FILE.c -lm -pthread\n#define "
      "_GNU_SOURCE\n";
  for (const fs::path& path : paths) {
    ASSIGN_OR_RETURN(std::string source, ReadFile(path.string()));
    absl::StrAppend(
        &text, "\n",
        absl::StrReplaceAll(source, {{"#include \"dawn.h\"\n", ""},
                                     {"#include \"internal.h\"\n", ""},
                                     {"#include \"cuda_driver.h\"\n", ""}}));
  }
  Unit all;
  for (const Function& function : program.functions()) all.push_back(&function);
  return ArtifactFile{
      "program.c",
      absl::StrCat(text, "\n", PrintUnit(program, all, {}, debug))};
}

}  // namespace dawn
