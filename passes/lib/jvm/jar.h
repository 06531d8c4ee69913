// What the JVM finds through an entry of its class path, as the JAR File
// Specification says.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace dawn {

// The value of an attribute in the main section of the jar's manifest. Empty
// when there is none.
std::string ManifestAttribute(absl::string_view jar, absl::string_view name);

// The entry, and then the jars and folders that `Class-Path` attributes add,
// in the order in which they are searched. It leaves out those that are
// missing.
std::vector<std::string> ReachedThrough(const std::string& entry);

// The files named *.class under a folder, relative to it, and sorted. It
// follows links.
std::vector<std::string> ClassFilesUnder(const std::string& folder);

}  // namespace dawn
