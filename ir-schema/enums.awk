# Writes the enums of the .proto files as C++, with their names and trailing
# comments, so that no hand-written header includes a generated protobuf one.
function camel(name,    words, count, i, out) {
  count = split(tolower(name), words, "_")
  for (i = 1; i <= count; i++) out = out toupper(substr(words[i], 1, 1)) substr(words[i], 2)
  return out
}

BEGIN {
  print "// Generated from the .proto files by enums.awk."
  print "#pragma once\n#include <cstdint>\n#include <span>\nnamespace dawn {"
  print "struct EnumEntry { int number; const char* name; const char* rule; };"
  print "template <typename Enum> std::span<const EnumEntry> EntriesOf();"
}

/^enum / {
  enum = $2
  prefix = enum
  gsub(/[A-Z]/, "_&", prefix)
  members = entries = ""
  next
}

enum && /^  [A-Z]/ {
  name = substr($1, length(prefix) + 1)
  rule = index($0, "//") ? substr($0, index($0, "//") + 3) : ""
  members = members "  k" camel(name) " = " ($3 + 0) ",\n"
  entries = entries "    {" ($3 + 0) ", \"" tolower(name) "\", \"" rule "\"},\n"
}

enum && /^}/ {
  print "enum class " enum " : uint8_t {\n" members "};"
  print "template <> inline std::span<const EnumEntry> EntriesOf<" enum ">() {"
  print "  static constexpr EnumEntry kEntries[] = {\n" entries "  };\n  return kEntries;\n}"
  enum = ""
}

END { print "}  // namespace dawn" }
