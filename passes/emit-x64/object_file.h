// A relocatable ELF object for x86-64, as the System V ABI defines it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"

namespace dawn {

// `kParts` is the one that runtime-c/quick/part.h describes.
enum class Section { kText, kData, kParts };

// A place in a section or in another object, which only a linker knows.
struct Address {
  static Address In(Section section, size_t offset) {
    return {static_cast<int>(section), static_cast<int64_t>(offset)};
  }
  Address operator+(int64_t more) const { return {symbol, offset + more}; }

  // A section, or after those one of the global symbols.
  int symbol = 0;
  int64_t offset = 0;
};

class ObjectFile {
 public:
  std::string& BytesOf(Section section) {
    return sections_[static_cast<int>(section)].bytes;
  }
  // Appends zeros, at a multiple of eight, and gives their offset.
  size_t Reserve(Section section, size_t size);

  Address Global(absl::string_view name);
  void DefineGlobal(absl::string_view name, Section section, size_t offset);
  // For debuggers and profilers.
  void NameFunction(std::string name, size_t offset, size_t size);

  // The eight bytes at `offset` are to hold the address.
  void Point(Section section, size_t offset, Address target);
  // The four bytes of code that end at `end` are to hold the distance to it.
  void Reach(size_t end, Address target, bool is_call);

  std::string Write() const;

 private:
  static constexpr int kSectionCount = 3;

  struct Relocation {
    size_t offset;
    uint32_t type;
    Address target;
  };
  struct Content {
    std::string bytes;
    std::vector<Relocation> relocations;
  };
  struct Definition {
    std::string name;
    // Negative when it is another object's.
    int section = -1;
    size_t offset = 0;
    size_t size = 0;
  };

  std::string SymbolTable(std::string& names) const;
  std::string RelocationTable(const Content& content) const;
  size_t first_global() const { return 2 + kSectionCount + functions_.size(); }

  Content sections_[kSectionCount];
  std::vector<Definition> functions_;
  std::vector<Definition> globals_;
  absl::flat_hash_map<std::string, int> global_indexes_;
};

}  // namespace dawn
