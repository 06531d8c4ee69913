// What a module declares, where, and with which doc comment (spec 1.2). It is
// read from the syntax alone.
#pragma once

#include <string>
#include <vector>

#include "passes/check/index/name_index.h"

namespace dawn {

struct Entry {
  enum class Kind {
    kFunction,
    kConstant,
    kSum,
    kRecord,
    kAlias,
    kOpaque,
    kTrait,
    kEffect,
    kImpl,
    kTest,
    // The rest are members.
    kConstructor,
    kField,
    kParameter,
    kMethod,
    kOperation,
    kAssociatedType,
    kAssociatedEffect,
  };

  bool Is(Kind other) const { return kind == other; }
  bool is_type() const { return kind >= Kind::kSum && kind <= Kind::kOpaque; }
  // As `doc` spells it, such as "fn".
  const char* KindName() const;

  Kind kind;
  Symbol name;
  // Nothing for an impl, its members and a test.
  Referent referent;
  Span name_span;
  Span span;
  // A member has its owner's.
  Visibility visibility = Visibility::kPrivate;
  std::string doc;
  std::vector<Entry> members;
  const Entry* owner = nullptr;
  // Of a trait, its type parameter.
  Symbol subject;
  // Whether no program can name its members.
  bool is_sealed = false;
  // Of a parameter or a field that has a default, its source on one line.
  std::string default_text;
};

class Outline {
 public:
  Outline() = default;
  explicit Outline(const SyntaxModule& syntax);
  Outline(Outline&&) = default;
  Outline& operator=(Outline&&) = default;

  const std::string& doc() const { return doc_; }
  const std::vector<Entry>& entries() const { return entries_; }
  // Members too, each after its owner.
  const std::vector<const Entry*>& all() const { return all_; }
  // Null when there is none.
  const Entry* Find(const Referent& referent) const;

 private:
  void Register(Entry& entry);

  std::string doc_;
  std::vector<Entry> entries_;
  std::vector<const Entry*> all_;
  absl::flat_hash_map<Referent, const Entry*> by_referent_;
};

}  // namespace dawn
