#include "passes/lib/eval/counts.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"

namespace dawn {
namespace {

// As `owners`, which is 0 in an object that has never been counted.
constexpr int kFreed = -1;

// What an object holds counts on. A slice's one field is the array that it
// looks into, and the elements are that array's.
std::span<Value> HeldBy(Object& object) {
  if (object.buffer == nullptr || !object.fields.empty())
    return {object.fields.data(), object.fields.size()};
  return object.elements();
}

}  // namespace

bool Counts::IsFreed(const Value& value) const {
  if (value.layout() != Layout::kRef) return false;
  return value.is_text() ? !strings_.contains(value.text())
                         : value.object().owners == kFreed;
}

bool Counts::IsWritable(const Value& array) const {
  const Object& object = array.object();
  return object.owners == 1 && object.buffer != nullptr &&
         object.fields.empty();
}

void Counts::Retain(const Value& value) {
  if (value.layout() != Layout::kRef) return;
  if (value.is_text()) {
    ++strings_[value.text()];
  } else if (IsFreed(value)) {
    has_met_freed_part_ = true;
  } else if (++value.object().owners == 1) {
    // The parts are older, so this goes no deeper.
    for (const Value& part : HeldBy(value.object())) Retain(part);
  }
}

bool Counts::Decrement(const Value& value) {
  if (value.layout() != Layout::kRef) return false;
  if (IsFreed(value)) {
    has_met_freed_part_ = true;
    return false;
  }
  if (value.is_text()) {
    if (--strings_[value.text()] == 0) strings_.erase(value.text());
    return false;
  }
  if (--value.object().owners > 0) return false;
  value.object().owners = kFreed;
  return true;
}

void Counts::Release(const Value& value) {
  if (!Decrement(value)) return;
  // A list of its own, so that a long chain needs no deep stack.
  std::vector<Value> freed = {value};
  while (!freed.empty()) {
    Value next = std::move(freed.back());
    freed.pop_back();
    for (Value& slot : HeldBy(next.object())) {
      // Emptied, so that a variable that is out of use keeps no memory.
      Value part = std::move(slot);
      if (Decrement(part)) freed.push_back(std::move(part));
    }
  }
}

void Counts::Watch(const Value& cell) {
  constexpr int64_t kFewestBytesBetween = 1 << 16;
  watched_.push_back(cell);
  if (bytes_in_values < next_search_) return;
  FreeCycles();
  next_search_ = 2 * bytes_in_values + kFewestBytesBetween;
}

// The trial's counts are kept aside, so none has to be put back.
void Counts::FreeCycles() {
  std::erase_if(watched_, [&](const Value& cell) { return IsFreed(cell); });
  absl::flat_hash_set<Object*> cells;
  std::vector<Object*> pending;
  for (const Value& cell : watched_) {
    cells.insert(&cell.object());
    pending.push_back(&cell.object());
  }
  auto walk = [&](const auto& goes_into) {
    while (!pending.empty()) {
      Object* holder = pending.back();
      pending.pop_back();
      for (const Value& part : HeldBy(*holder)) {
        if (part.layout() == Layout::kRef && !part.is_text() &&
            goes_into(&part.object()))
          pending.push_back(&part.object());
      }
    }
  };
  // Find what has no owners but the cells' values, and their parts.
  absl::flat_hash_map<Object*, int> taken;
  absl::flat_hash_set<Object*> unowned;
  walk([&](Object* part) {
    return ++taken[part] == part->owners && unowned.insert(part).second &&
           !cells.contains(part);
  });
  // What the other cells reach is in use after all.
  for (const Value& cell : watched_) {
    if (!unowned.contains(&cell.object())) pending.push_back(&cell.object());
  }
  walk([&](Object* part) { return unowned.erase(part) > 0; });
  for (const Value& cell : watched_) {
    if (unowned.contains(&cell.object()))
      Release(std::exchange(cell.object().fields[0], Value()));
  }
}

void Counts::Acquire(const Value& value) {
  if (value.layout() != Layout::kRef) return;
  Retain(value);
  ++held_by_variables_;
}

void Counts::GiveUp(const Value& value) {
  if (value.layout() != Layout::kRef) return;
  Release(value);
  --held_by_variables_;
}

}  // namespace dawn
