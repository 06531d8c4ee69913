// The bodies that declaring finds, and leaves for inference.
#pragma once

#include <deque>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/syntax/views.h"
#include "ir-schema/typed/typed.h"

namespace dawn::check {

struct Body {
  Purpose purpose;
  // A result that is still null is to be inferred.
  Signature* signature;
  const SyntaxNode* name;
  // One PARAMETER for each of the signature's.
  SyntaxNodes parameters;
  const SyntaxNode* expression;
  bool infers_io = false;
  // As in typed.proto.
  Symbol owner;
  bool is_started = false;
};

class BodyQueue {
 public:
  void Add(Body body) {
    Body& added = bodies_.emplace_back(body);
    if (body.signature->result == nullptr) to_infer_[body.signature] = &added;
  }
  // The body of a function that states no result.
  Body& ToInfer(const Signature& function) { return *to_infer_.at(&function); }

  auto begin() { return bodies_.begin(); }
  auto end() { return bodies_.end(); }

 private:
  std::deque<Body> bodies_;
  absl::flat_hash_map<const Signature*, Body*> to_infer_;
};

}  // namespace dawn::check
