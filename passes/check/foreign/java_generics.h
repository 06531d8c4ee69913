// As much of Java's generics as it takes to know which methods override which.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/java/java.h"

namespace dawn {

// The erased parameters of a method as a member of `ancestry[0]`: for
// `Comparable.compareTo(T)` in `String`, one `String`. `ancestry` lists each
// class after one that inherits from it directly.
std::vector<std::string> InheritedParameters(
    const std::vector<const JavaClass*>& ancestry, const JavaClass& declarer,
    const JavaMember& method, const JavaSignature& erased);

}  // namespace dawn
