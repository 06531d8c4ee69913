// On the wire a value layout is a place in its record's own table, so that a
// record's bytes do not depend on what else the process has met.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core.pb.h"
#include "ir-schema/core/layout.h"
#include "ir-schema/stream/codec_support.h"

namespace dawn {

using LayoutTable = google::protobuf::RepeatedPtrField<proto::ValueLayout>;
inline constexpr auto kFirstValueNumber =
    static_cast<uint32_t>(Layout::kFirstValue);

class LayoutEncoder {
 public:
  explicit LayoutEncoder(LayoutTable* table) : table_(table) {}

  uint32_t NumberOf(Layout layout) {
    if (!IsValue(layout)) return static_cast<uint32_t>(layout);
    if (auto found = numbers_.find(layout); found != numbers_.end())
      return found->second;
    proto::ValueLayout entry;
    for (const Layouts& fields : ValueLayoutOf(layout).variants) {
      entry.add_field_counts(fields.size());
      for (Layout field : fields) entry.add_fields(NumberOf(field));
    }
    *table_->Add() = entry;
    return numbers_[layout] = kFirstValueNumber + table_->size() - 1;
  }

 private:
  LayoutTable* table_;
  absl::flat_hash_map<Layout, uint32_t> numbers_;
};

class LayoutDecoder {
 public:
  LayoutDecoder(const LayoutTable& table, Bounds& bounds) : bounds_(bounds) {
    for (const proto::ValueLayout& entry : table) {
      Cursor fields(entry.fields(), bounds);
      std::vector<Layouts> variants;
      for (uint32_t count : entry.field_counts())
        variants.push_back(LayoutsAt(fields.Take(count)));
      bounds.Require(!variants.empty());
      values_.push_back(ValueOrReference(std::move(variants)));
    }
  }

  Layout LayoutAt(uint64_t number) const {
    if (number < kFirstValueNumber) return static_cast<Layout>(number);
    return bounds_.Require(number - kFirstValueNumber < values_.size())
               ? values_[number - kFirstValueNumber]
               : Layout::kRef;
  }

  template <typename Numbers>
  Layouts LayoutsAt(const Numbers& numbers) const {
    Layouts layouts;
    for (auto number : numbers) layouts.push_back(LayoutAt(number));
    return layouts;
  }

 private:
  Bounds& bounds_;
  std::vector<Layout> values_;
};

}  // namespace dawn
