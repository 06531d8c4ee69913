// Chooses the modules that must go through `parse` to `fold`. Whether one is
// stale may be known only once its imports are compiled, so they go in waves.
// It starts no process. docs/internals/caching.md follows a build through it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "drivers/cache/module_store.h"
#include "ir-schema/stream/stream.h"
#include "passes/lib/core/core_library.h"

namespace dawn {

// A record whose payload lasts as long as the schedule and its store.
struct RecordView {
  RecordKind kind;
  absl::string_view payload;
};

// One run of the passes.
struct Wave {
  std::vector<Symbol> modules;
  // False when it stops after `check`.
  bool is_lowered = true;
  // Whether one of them had Core when it was last compiled.
  bool had_code = false;
  // For `parse`: their sources, among the interfaces of the other modules.
  std::vector<RecordView> input;
  // For `--dep`: the interfaces and the Core of the others that they import.
  std::vector<RecordView> interfaces;
  std::vector<RecordView> code;
  // Their functions that the constants of other modules ran.
  std::vector<Symbol> kept;
};

struct WaveOutput {
  // Of the last pass.
  std::vector<Record> records;
  // From `check --interfaces` and `fold --ran`.
  std::vector<Record> interfaces;
  std::string ran;
};

class Schedule {
 public:
  // With `only_checks`, `check` is given `--for-constants`.
  Schedule(ModuleStore& store, bool only_checks)
      : store_(store), only_checks_(only_checks) {}

  // Takes the payloads of `load`'s records, which must outlive this.
  absl::Status AddSource(absl::string_view payload);

  int size() const { return static_cast<int>(modules_.size()); }

  // Nothing when the build is over. Each wave is followed by `Take`, or by
  // `Everything`.
  std::optional<Wave> Next();
  // The wave of a clean build.
  Wave Everything();
  // Fails when the output does not fit the wave.
  absl::Status Take(WaveOutput output);

  // Saves the store, and gives the records of a clean build. With errors or
  // `only_checks`, those are only the diagnostics.
  std::vector<RecordView> Finish();

 private:
  enum class State { kDone, kWaiting, kInWave };

  struct Module {
    // Without its text, which is in the payload.
    Source source;
    absl::string_view payload;
    Digest text;
    std::vector<int> imports;

    State state = State::kInWave;
    // What its key finds. The key is a guess unless the surface is known.
    const StoredModule* stored = nullptr;
    bool is_surface_known = false;
    // From the last wave that found errors in it.
    Digest failed_key;
    Digest failed_surface;
    // Of the last wave.
    bool was_in_wave = false;
  };

  void Assess();
  bool HasCurrentCode(const Module& module);
  bool HasSeenAllErrors() const;
  Wave MakeWave();
  void AddDependencies(Wave& wave) const;

  absl::StatusOr<std::vector<bool>> TakeErrors(size_t folded_count);
  Digest SurfaceOf(Symbol name, const Digest& key,
                   absl::string_view interface) const;
  absl::StatusOr<std::vector<RanCode>> Describe(
      const std::vector<Symbol>& functions);
  // Null when there is none.
  const Function* FindBody(const StoredModule& module, Symbol name);

  ModuleStore& store_;
  bool only_checks_;
  std::vector<Module> modules_;
  absl::flat_hash_map<Symbol, int> indexes_;
  absl::flat_hash_map<const StoredModule*, std::unique_ptr<CoreLibrary>>
      opened_;

  // The modules before this index need their Core. A clean build's `fold` would
  // never come to the others.
  int lowered_count_ = 0;
  int wave_count_ = 0;
  bool is_probing_ = false;
  bool is_over_ = false;
  // Of the last wave.
  std::vector<Record> diagnostics_;
  bool was_lowered_ = false;
  bool had_gaps_ = false;
  bool was_last_ = false;
};

}  // namespace dawn
