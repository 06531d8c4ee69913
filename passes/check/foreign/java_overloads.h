// Chooses among the Java methods of one name (spec 9.3).
#pragma once

#include <string>
#include <vector>

#include "passes/check/foreign/java_classes.h"

namespace dawn {

// What is known of an argument before its method is.
struct JavaArgument {
  // Null for a lambda, which is checked against the chosen parameter.
  Type type = nullptr;
  size_t lambda_arity = 0;
};

struct JavaChoice {
  // The Java type of the parameter that takes the argument.
  std::string ParameterFor(size_t argument) const;
  bool IsPacked(size_t argument) const {
    return packs && argument + 1 >= method.signature.parameters.size();
  }

  JavaMethod method;
  // Whether the last arguments are gathered in an array.
  bool packs = false;
};

// How well the argument fits the parameter. 0 is not at all.
int ScoreJavaArgument(const JavaClasses& classes, const JavaArgument& argument,
                      const std::string& parameter);

// Those with the best score. More than one is a tie.
std::vector<JavaChoice> ChooseOverload(
    const JavaClasses& classes, const std::vector<JavaMethod>& methods,
    const std::vector<JavaArgument>& arguments);

}  // namespace dawn
