// Clones a function for arguments whose code is known. After `closures` a
// lambda, a dictionary and a handler are all such arguments.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "passes/optimize/steps/call_site.h"

namespace dawn {

// What a call site knows of one argument.
struct Known {
  bool is_nothing() const { return constant == nullptr && shape == nullptr; }

  // A constant, or an object with these parts, or else nothing.
  Constant constant = nullptr;
  Shape shape = nullptr;
  std::vector<Known> parts;
  // If nothing: the clone's parameter that it is.
  int parameter = 0;
};

// What is known of each variable of a caller. It outlives edits to the caller.
class Knowledge {
 public:
  explicit Knowledge(const Function& caller);

  // Whether a CONSTRUCT here defines the variable.
  bool IsBuilt(Var var) const { return sources_[var].shape != nullptr; }
  // Gives nothing known unless there is a code label in it. A variable that a
  // clone must still be passed goes into `rest`, once.
  Known Describe(Var var, Vars& rest) const;
  // The same, for an argument that is passed whole.
  static Known Unknown(Var var, Vars& rest);

 private:
  struct Source {
    Constant constant = nullptr;
    Shape shape = nullptr;
    Vars arguments;
  };

  Known Describe(Var var, Vars& rest, int& budget) const;

  std::vector<Source> sources_;
};

// How much is known. What a function passes on of its arguments weighs less.
int WeightOf(const std::vector<Known>& arguments);

// Whether a clone could gain from knowing the parameter.
bool LooksInside(const Function& function, Var parameter);

// Equal for two calls that can share a clone.
std::string KeyOf(const std::vector<Known>& arguments);
// Tells most keys apart, and is the same in every run.
std::string SketchOf(const std::vector<Known>& arguments);

// `original`, taking only the unknown parts of its arguments. So it is no
// intrinsic any more.
Function Specialize(const Function& original, Symbol name,
                    const std::vector<Known>& arguments);

// A call that is to go to a clone, with the parts that the clone still takes.
struct CloneCall {
  CallSite site;
  Symbol clone;
  Vars arguments;
};

// Says whether there was one.
bool CallClones(Function& caller, std::span<const CloneCall> calls);

}  // namespace dawn
