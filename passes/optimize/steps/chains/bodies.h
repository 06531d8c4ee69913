// The functions of a program as they were before any was fused, cleaned up.
#pragma once

#include <memory>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "passes/optimize/steps/chains/function_view.h"

namespace dawn {

class Bodies {
 public:
  // The program must not change while this is used.
  Bodies(const CoreModule& program, const StdCalls& calls)
      : program_(program), calls_(calls) {}

  const CoreModule& program() const { return program_; }
  const StdCalls& calls() const { return calls_; }

  const FunctionView& Of(Symbol name) {
    std::unique_ptr<Body>& body = bodies_[name];
    if (body == nullptr) {
      Function copy = *program_.Find(name);
      Normalize(copy);
      body = std::make_unique<Body>(calls_, std::move(copy));
    }
    return body->view;
  }

 private:
  struct Body {
    Body(const StdCalls& calls, Function normal)
        : function(std::move(normal)), view(calls, function) {}

    Function function;
    FunctionView view;
  };

  const CoreModule& program_;
  const StdCalls& calls_;
  absl::flat_hash_map<Symbol, std::unique_ptr<Body>> bodies_;
};

}  // namespace dawn
