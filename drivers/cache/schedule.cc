#include "drivers/cache/schedule.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_split.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

// A wave costs as much as several modules, so after these no module waits.
constexpr int kMostWaves = 8;

void AddRecord(RecordKind kind, absl::string_view payload,
               std::vector<RecordView>& records) {
  if (!payload.empty()) records.push_back({kind, payload});
}

absl::Status Misfit() { return Failure("a wave's output does not fit it"); }

// By the module whose constants ran them.
absl::flat_hash_map<Symbol, std::vector<Symbol>> FunctionsIn(
    absl::string_view lines) {
  absl::flat_hash_map<Symbol, std::vector<Symbol>> functions;
  for (absl::string_view line :
       absl::StrSplit(lines, '\n', absl::SkipEmpty())) {
    std::pair<absl::string_view, absl::string_view> names =
        absl::StrSplit(line, '\t');
    functions[Symbol(names.first)].emplace_back(names.second);
  }
  return functions;
}

}  // namespace

absl::Status Schedule::AddSource(absl::string_view payload) {
  ASSIGN_OR_RETURN(Source source,
                   DecodeSource({RecordKind::kSource, std::string(payload)}));
  std::string().swap(source.text);
  // The last build had errors. While it still has, most modules need no Core.
  const StoredModule* latest = store_.FindLatest(source.module);
  if (latest != nullptr && !latest->core) is_probing_ = true;
  indexes_[source.module] = size();
  modules_.push_back({std::move(source), payload, DigestOf(payload)});
  lowered_count_ = is_probing_ ? 0 : size();
  return absl::OkStatus();
}

std::optional<Wave> Schedule::Next() {
  if (is_over_) return std::nullopt;
  Assess();
  if (absl::c_all_of(modules_, [](const Module& module) {
        return module.state == State::kDone;
      })) {
    if (!std::exchange(is_probing_, false)) return std::nullopt;
    lowered_count_ = size();
    return Next();
  }
  if (!diagnostics_.empty() && HasSeenAllErrors()) return std::nullopt;
  was_last_ =
      !diagnostics_.empty() || (wave_count_ >= kMostWaves && !is_probing_);
  return MakeWave();
}

Wave Schedule::Everything() {
  for (Module& module : modules_) module.state = State::kInWave;
  lowered_count_ = size();
  is_probing_ = false;
  was_last_ = true;
  return MakeWave();
}

// Guesses that each stale module keeps its surface. A module that would then be
// done waits for the guess to be tested, and so does any that imports it.
void Schedule::Assess() {
  bool may_wait = diagnostics_.empty() && wave_count_ < kMostWaves;
  ModuleKeys keys;
  for (int i = 0; i < size(); ++i) {
    Module& module = modules_[i];
    module.imports = keys.ImportsOf(module.source);
    bool is_key_known = true;
    bool are_imports_done = true;
    bool has_waiting_import = false;
    for (int import : module.imports) {
      is_key_known &= modules_[import].is_surface_known;
      are_imports_done &= modules_[import].state == State::kDone;
      has_waiting_import |= modules_[import].state == State::kWaiting;
    }

    Digest key = keys.KeyOf(module.source, module.text);
    const StoredModule* stored = module.stored = store_.Find(key);
    bool has_failed = stored == nullptr && module.failed_key == key;
    module.is_surface_known = is_key_known && (stored != nullptr || has_failed);
    const StoredModule* likely =
        stored != nullptr ? stored : store_.FindLatest(module.source.module);
    keys.Add(module.source, has_failed          ? module.failed_surface
                            : likely != nullptr ? Digest(likely->surface)
                                                : key);

    bool needs_core = i < lowered_count_;
    bool may_serve = stored != nullptr && (!needs_core || stored->core);
    if (may_serve && is_key_known &&
        (!needs_core || (are_imports_done && HasCurrentCode(module)))) {
      module.state = State::kDone;
    } else if (may_wait &&
               (has_waiting_import || (may_serve && !are_imports_done))) {
      module.state = State::kWaiting;
    } else {
      module.state = State::kInWave;
    }
  }
}

// The module's imports are done.
bool Schedule::HasCurrentCode(const Module& module) {
  return absl::c_all_of(module.stored->ran, [&](const RanCode& ran) {
    auto found = indexes_.find(ran.module);
    if (found == indexes_.end() || &modules_[found->second] >= &module)
      return false;
    const StoredModule* owner = modules_[found->second].stored;
    return owner != nullptr &&
           ran.IsCurrent(owner->core_digest,
                         [&](Symbol name) { return FindBody(*owner, name); });
  });
}

const Function* Schedule::FindBody(const StoredModule& module, Symbol name) {
  std::unique_ptr<CoreLibrary>& library = opened_[&module];
  if (library == nullptr) {
    library = std::make_unique<CoreLibrary>();
    library->Add({RecordKind::kCore, std::string(module.core.value_or(""))})
        .IgnoreError();
  }
  return library->Find(name).value_or(nullptr);
}

// A hint may name any earlier module, so errors count only from a wave that had
// all of those in sight.
bool Schedule::HasSeenAllErrors() const {
  for (int i = 0; i < size(); ++i) {
    if (modules_[i].state != State::kDone &&
        (!modules_[i].was_in_wave || (i < lowered_count_ && !was_lowered_)))
      return false;
  }
  return !had_gaps_;
}

Wave Schedule::MakeWave() {
  ++wave_count_;
  Wave wave{.is_lowered = false};
  had_gaps_ = false;
  int end = size();
  while (modules_[end - 1].state != State::kInWave) --end;
  for (int i = 0; i < size(); ++i) {
    Module& module = modules_[i];
    module.was_in_wave = module.state == State::kInWave;
    if (module.was_in_wave) {
      wave.modules.push_back(module.source.module);
      wave.is_lowered |= i < lowered_count_;
      const StoredModule* latest = store_.FindLatest(module.source.module);
      wave.had_code |= latest != nullptr && !latest->core.value_or("").empty();
      AddRecord(RecordKind::kSource, module.payload, wave.input);
    } else if (i < end && module.state == State::kDone) {
      AddRecord(RecordKind::kInterface, module.stored->interface, wave.input);
    } else if (i < end) {
      had_gaps_ = true;
    }
  }
  was_lowered_ = wave.is_lowered;
  if (wave.is_lowered) AddDependencies(wave);
  return wave;
}

void Schedule::AddDependencies(Wave& wave) const {
  std::vector<bool> is_imported(size());
  for (int i = size(); i-- > 0;) {
    if (!is_imported[i] && !modules_[i].was_in_wave) continue;
    for (int import : modules_[i].imports) is_imported[import] = true;
  }
  for (int i = 0; i < size(); ++i) {
    if (modules_[i].was_in_wave) continue;
    if (is_imported[i]) {
      const StoredModule& stored = *modules_[i].stored;
      AddRecord(RecordKind::kInterface, stored.interface, wave.interfaces);
      AddRecord(RecordKind::kCore, stored.core.value_or(""), wave.code);
    }
    const StoredModule* latest = store_.FindLatest(modules_[i].source.module);
    if (latest == nullptr || !only_checks_) continue;
    for (const RanCode& ran : latest->ran) {
      auto owner = indexes_.find(ran.module);
      if (owner != indexes_.end() && modules_[owner->second].was_in_wave)
        absl::c_copy(ran.functions, std::back_inserter(wave.kept));
    }
  }
  std::sort(wave.kept.begin(), wave.kept.end());
  wave.kept.erase(std::unique(wave.kept.begin(), wave.kept.end()),
                  wave.kept.end());
}

absl::Status Schedule::Take(WaveOutput output) {
  // `fold` writes the modules before the first error, or with no constant to
  // evaluate in a check, none at all.
  std::vector<std::string> cores;
  diagnostics_.clear();
  for (Record& record : output.records) {
    if (record.kind == RecordKind::kCore)
      cores.push_back(std::move(record.payload));
    if (record.kind == RecordKind::kDiagnostic)
      diagnostics_.push_back(std::move(record));
  }
  size_t count = absl::c_count_if(
      modules_, [](const Module& module) { return module.was_in_wave; });
  if (diagnostics_.empty()) {
    if (only_checks_ && was_lowered_ && cores.empty()) cores.resize(count);
    if (output.interfaces.size() != count ||
        cores.size() != (was_lowered_ ? count : 0))
      return Misfit();
  }
  ASSIGN_OR_RETURN(std::vector<bool> has_errors, TakeErrors(cores.size()));

  // The true keys are known only now. `check` gives no more interfaces after
  // one that a syntax error has cut short.
  auto ran = FunctionsIn(output.ran);
  ModuleKeys keys;
  size_t place = 0;
  for (int i = 0; i < size() && place < output.interfaces.size(); ++i) {
    Module& module = modules_[i];
    Symbol name = module.source.module;
    if (!module.was_in_wave) {
      keys.Add(module.source,
               module.stored != nullptr ? Digest(module.stored->surface) : "");
      continue;
    }
    Digest key = keys.KeyOf(module.source, module.text);
    std::string& interface = output.interfaces[place].payload;
    Digest surface = SurfaceOf(name, key, interface);
    keys.Add(module.source, surface);
    if (has_errors[i]) {
      module.failed_key = key;
      module.failed_surface = surface;
    } else if (place < cores.size() || store_.Find(key) == nullptr) {
      StoredModule stored{name, store_.Hold(key), store_.Hold(surface),
                          store_.Hold(std::move(interface))};
      if (place < cores.size()) {
        stored.core_digest = store_.Hold(DigestOf(cores[place]));
        stored.core = store_.Hold(std::move(cores[place]));
        ASSIGN_OR_RETURN(stored.ran, Describe(ran[name]));
      }
      module.stored = &store_.Add(std::move(stored));
    }
    ++place;
  }
  // A wave in which no module waited leaves nothing to learn.
  is_over_ = was_last_ && (!diagnostics_.empty() || lowered_count_ == size());
  return was_last_ && !is_over_ ? Misfit() : absl::OkStatus();
}

// Gives, for each module, whether `parse` or `check` refused it.
absl::StatusOr<std::vector<bool>> Schedule::TakeErrors(size_t folded_count) {
  std::vector<bool> has_errors(size());
  if (diagnostics_.empty()) return has_errors;
  is_probing_ = false;
  std::string fold_code = MakeDiagnostic(Code::kEvaluationFailed, {}, "").code;
  bool has_failed_constant = false;
  absl::flat_hash_set<std::string> paths;
  for (const Record& record : diagnostics_) {
    ASSIGN_OR_RETURN(Diagnostic diagnostic, DecodeDiagnostic(record));
    if (diagnostic.code == fold_code) {
      has_failed_constant = true;
    } else {
      paths.insert(diagnostic.location.path);
    }
  }

  // `fold` stops at the first error, and in a check never starts after one.
  absl::flat_hash_set<std::string> unplaced = paths;
  lowered_count_ = only_checks_ && !paths.empty() ? 0 : size();
  size_t place = 0;
  for (int i = 0; i < size(); ++i) {
    if (!modules_[i].was_in_wave) continue;
    has_errors[i] = paths.contains(modules_[i].source.path);
    unplaced.erase(modules_[i].source.path);
    if (has_errors[i]) lowered_count_ = std::min(lowered_count_, i);
    if (place++ == folded_count && has_failed_constant)
      lowered_count_ = std::min(lowered_count_, i + 1);
  }
  if (!unplaced.empty()) return Misfit();
  return has_errors;
}

Digest Schedule::SurfaceOf(Symbol name, const Digest& key,
                           absl::string_view interface) const {
  for (const StoredModule* known :
       {store_.Find(key), store_.FindLatest(name)}) {
    if (known != nullptr && LookAlikeFromOutside(known->interface, interface))
      return Digest(known->surface);
  }
  return DigestOf(interface);
}

absl::StatusOr<std::vector<RanCode>> Schedule::Describe(
    const std::vector<Symbol>& functions) {
  // The store's own key covers the installed std.
  std::map<int, std::vector<Symbol>> by_owner;
  for (Symbol name : functions) {
    if (auto owner = indexes_.find(ModuleOf(name)); owner != indexes_.end())
      by_owner[owner->second].push_back(name);
  }
  std::vector<RanCode> described;
  for (auto& [index, names] : by_owner) {
    const StoredModule* owner = modules_[index].stored;
    if (owner == nullptr) return Misfit();
    std::optional<RanCode> ran =
        RanCode::Of(owner->name, std::move(names), Digest(owner->core_digest),
                    [&](Symbol name) { return FindBody(*owner, name); });
    if (!ran) return Misfit();
    described.push_back(*std::move(ran));
  }
  return described;
}

std::vector<RecordView> Schedule::Finish() {
  std::vector<Symbol> names;
  for (const Module& module : modules_) {
    names.push_back(module.source.module);
    if (module.state == State::kDone) store_.MakeLatest(*module.stored);
  }
  store_.Save(names);

  std::vector<RecordView> records;
  for (const Record& diagnostic : diagnostics_)
    AddRecord(diagnostic.kind, diagnostic.payload, records);
  if (only_checks_ || !diagnostics_.empty()) return records;
  for (const Module& module : modules_) {
    AddRecord(RecordKind::kInterface, module.stored->interface, records);
    AddRecord(RecordKind::kCore, module.stored->core.value_or(""), records);
  }
  return records;
}

}  // namespace dawn
