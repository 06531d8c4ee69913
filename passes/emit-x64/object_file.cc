#include "passes/emit-x64/object_file.h"

#include <elf.h>

#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "runtime-c/quick/part.h"

namespace dawn {
namespace {

struct SectionKind {
  const char* name;
  uint64_t flags;
  uint64_t alignment;
};
constexpr SectionKind kKinds[] = {
    {".text", SHF_ALLOC | SHF_EXECINSTR, 16},
    {".data", SHF_ALLOC | SHF_WRITE, 8},
    {DAWN_PARTS_SECTION, SHF_ALLOC | SHF_WRITE, 8}};

template <typename Entry>
void AppendEntry(const Entry& entry, std::string& table) {
  table.append(reinterpret_cast<const char*>(&entry), sizeof entry);
}

uint32_t AddName(absl::string_view name, std::string& names) {
  auto offset = static_cast<uint32_t>(names.size());
  absl::StrAppend(&names, name, absl::string_view("", 1));
  return offset;
}

void Align(size_t alignment, std::string& bytes) {
  bytes.resize((bytes.size() + alignment - 1) / alignment * alignment);
}

}  // namespace

size_t ObjectFile::Reserve(Section section, size_t size) {
  std::string& bytes = BytesOf(section);
  Align(8, bytes);
  bytes.resize(bytes.size() + size);
  return bytes.size() - size;
}

Address ObjectFile::Global(absl::string_view name) {
  auto [entry, is_new] = global_indexes_.try_emplace(name, globals_.size());
  if (is_new) globals_.push_back({entry->first});
  return {kSectionCount + entry->second};
}

void ObjectFile::DefineGlobal(absl::string_view name, Section section,
                              size_t offset) {
  int index = Global(name).symbol - kSectionCount;
  globals_[index].section = static_cast<int>(section);
  globals_[index].offset = offset;
}

void ObjectFile::NameFunction(std::string name, size_t offset, size_t size) {
  functions_.push_back(
      {std::move(name), static_cast<int>(Section::kText), offset, size});
}

void ObjectFile::Point(Section section, size_t offset, Address target) {
  sections_[static_cast<int>(section)].relocations.push_back(
      {offset, R_X86_64_64, target});
}

void ObjectFile::Reach(size_t end, Address target, bool is_call) {
  uint32_t type = is_call ? R_X86_64_PLT32 : R_X86_64_PC32;
  sections_[static_cast<int>(Section::kText)].relocations.push_back(
      {end - 4, type, target + -4});
}

// The null symbol, the sections, the file, the functions, and then the global
// ones.
std::string ObjectFile::SymbolTable(std::string& names) const {
  std::string table;
  auto add = [&](const Definition& it, int binding, int type) {
    AppendEntry(
        Elf64_Sym{.st_name = it.name.empty() ? 0 : AddName(it.name, names),
                  .st_info = static_cast<uint8_t>(ELF64_ST_INFO(binding, type)),
                  .st_shndx = static_cast<uint16_t>(it.section + 1),
                  .st_value = it.offset,
                  .st_size = it.size},
        table);
  };
  add({}, STB_LOCAL, STT_NOTYPE);
  for (int i = 0; i < kSectionCount; ++i)
    add({.section = i}, STB_LOCAL, STT_SECTION);
  // Otherwise a linker writes the object's own file name in the executable.
  add({.name = "dawn", .section = SHN_ABS - 1}, STB_LOCAL, STT_FILE);
  for (const Definition& function : functions_)
    add(function, STB_LOCAL, STT_FUNC);
  for (const Definition& global : globals_) add(global, STB_GLOBAL, STT_NOTYPE);
  return table;
}

std::string ObjectFile::RelocationTable(const Content& content) const {
  std::string table;
  for (const auto& [offset, type, target] : content.relocations) {
    size_t symbol = target.symbol < kSectionCount
                        ? 1 + target.symbol
                        : first_global() + target.symbol - kSectionCount;
    AppendEntry(Elf64_Rela{offset, ELF64_R_INFO(symbol, type), target.offset},
                table);
  }
  return table;
}

std::string ObjectFile::Write() const {
  constexpr uint32_t kSymbols = 1 + 2 * kSectionCount;
  constexpr uint32_t kNames = kSymbols + 2;
  std::string file(sizeof(Elf64_Ehdr), '\0');
  std::string names(1, '\0');
  std::vector<Elf64_Shdr> headers(1);
  auto add = [&](absl::string_view name, Elf64_Shdr header,
                 const std::string& bytes) {
    header.sh_name = AddName(name, names);
    Align(16, file);
    header.sh_offset = file.size();
    header.sh_size = bytes.size();
    file += bytes;
    headers.push_back(header);
  };
  for (int i = 0; i < kSectionCount; ++i)
    add(kKinds[i].name,
        {.sh_type = SHT_PROGBITS,
         .sh_flags = kKinds[i].flags,
         .sh_addralign = kKinds[i].alignment},
        sections_[i].bytes);
  for (uint32_t i = 0; i < kSectionCount; ++i)
    add(absl::StrCat(".rela", kKinds[i].name),
        {.sh_type = SHT_RELA,
         .sh_flags = SHF_INFO_LINK,
         .sh_link = kSymbols,
         .sh_info = i + 1,
         .sh_addralign = 8,
         .sh_entsize = sizeof(Elf64_Rela)},
        RelocationTable(sections_[i]));
  add(".symtab",
      {.sh_type = SHT_SYMTAB,
       .sh_link = kNames,
       .sh_info = static_cast<uint32_t>(first_global()),
       .sh_addralign = 8,
       .sh_entsize = sizeof(Elf64_Sym)},
      SymbolTable(names));
  // Without this, a linker makes the stack executable.
  add(".note.GNU-stack", {.sh_type = SHT_PROGBITS, .sh_addralign = 1}, "");
  add(".strtab", {.sh_type = SHT_STRTAB, .sh_addralign = 1}, names);

  Align(8, file);
  Elf64_Ehdr start = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3,
                                  ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                      .e_type = ET_REL,
                      .e_machine = EM_X86_64,
                      .e_version = EV_CURRENT,
                      .e_shoff = file.size(),
                      .e_ehsize = sizeof(Elf64_Ehdr),
                      .e_shentsize = sizeof(Elf64_Shdr),
                      .e_shnum = static_cast<uint16_t>(headers.size()),
                      .e_shstrndx = kNames};
  std::memcpy(file.data(), &start, sizeof start);
  for (const Elf64_Shdr& header : headers) AppendEntry(header, file);
  return file;
}

}  // namespace dawn
