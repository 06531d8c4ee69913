// What the codecs share. Only they may include this, as it brings in protobuf.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "google/protobuf/stubs/logging.h"
#include "ir-schema/base/diagnostic.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/base/status.h"
#include "ir-schema/base/symbol.h"
#include "ir-schema/common.pb.h"

namespace dawn {

inline absl::Status Damaged(absl::string_view what) {
  return Failure("the IR is damaged: ", what);
}

inline absl::Status ParseMessage(const std::string& payload,
                                 google::protobuf::MessageLite& message) {
  google::protobuf::LogSilencer quiet;
  if (message.ParseFromString(payload)) return absl::OkStatus();
  return Damaged(absl::StrCat("a record is no ", message.GetTypeName()));
}

inline void EncodeLocation(const Location& location, proto::Location* out) {
  out->set_path(location.path);
  out->set_line(location.line);
  out->set_column(location.column);
  out->set_length(location.length);
  out->set_line_text(location.line_text);
}

inline Location DecodeLocation(const proto::Location& in) {
  return {in.path(), static_cast<int>(in.line()), static_cast<int>(in.column()),
          static_cast<int>(in.length()), in.line_text()};
}

// Numbers symbols in order of first use. The empty one is 0.
class StringTable {
 public:
  explicit StringTable(google::protobuf::RepeatedPtrField<std::string>* out)
      : out_(out) {
    out_->Add();
  }

  uint32_t IndexOf(Symbol symbol) {
    // Most nodes have no text.
    if (symbol.empty()) return 0;
    auto [entry, added] = indexes_.try_emplace(symbol, out_->size());
    if (added) *out_->Add() = symbol.str();
    return entry->second;
  }

 private:
  google::protobuf::RepeatedPtrField<std::string>* out_;
  absl::flat_hash_map<Symbol, uint32_t> indexes_;
};

inline std::vector<Symbol> DecodeSymbols(
    const google::protobuf::RepeatedPtrField<std::string>& in) {
  return std::vector<Symbol>(in.begin(), in.end());
}

// Checks indexes as they are read. A bad one gives a default value and is
// remembered, so that decoding code needs one test, at its end.
class Bounds {
 public:
  template <typename Table>
  typename Table::value_type At(const Table& table, size_t index) {
    return Require(index < table.size()) ? table[index]
                                         : typename Table::value_type();
  }

  template <typename Enum>
  Enum AsEnum(int64_t number) {
    return Require(FindEntry<Enum>(number) != nullptr)
               ? static_cast<Enum>(number)
               : Enum();
  }

  bool Require(bool holds) {
    ok_ = ok_ && holds;
    return holds;
  }

  bool ok() const { return ok_; }
  absl::Status status() const {
    return ok_ ? absl::OkStatus()
               : Damaged("an index or a count is out of range");
  }

 private:
  bool ok_ = true;
};

// Hands out the entries of a column in turn.
template <typename Column>
class Cursor {
 public:
  Cursor(const Column& column, Bounds& bounds)
      : column_(column), bounds_(bounds) {}

  std::span<const typename Column::value_type> Take(size_t count) {
    if (!bounds_.Require(count <= column_.size() - next_) || count == 0)
      return {};
    next_ += count;
    return {column_.data() + next_ - count, count};
  }

 private:
  const Column& column_;
  Bounds& bounds_;
  size_t next_ = 0;
};

}  // namespace dawn
