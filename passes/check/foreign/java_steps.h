// Which instruction calls a Java method, and with which descriptor.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ir-schema/java/java.h"
#include "ir-schema/typed/type.h"
#include "passes/check/foreign/java_classes.h"
#include "passes/check/foreign/java_overloads.h"

namespace dawn::check {

// `types` are those of the arguments.
JavaStep StepFor(const JavaClasses& java, const JavaChoice& choice,
                 TypeSpan types);

// Why Dawn cannot make this call, and what to do. Empty when it can.
std::pair<std::string, std::string> ObstacleTo(const JavaClasses& java,
                                               const JavaChoice& choice);

// Nothing when the verifier would not take `result` for one of the method's
// signatures.
std::optional<JavaStep> AdapterFor(const JavaClasses& java,
                                   const std::string& interface,
                                   const JavaMethod& method, Type result);

}  // namespace dawn::check
