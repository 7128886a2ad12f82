#include "backend/x86_64/SymbolFile.h"

#include <llvm/BinaryFormat/Dwarf.h>

namespace hunch::backend {

namespace {

using namespace llvm::dwarf;

constexpr uint8_t kRbp = 6;
constexpr uint8_t kReturnAddress = 16;
constexpr uint8_t kMinusEight = 0x78;
constexpr char kSectionNames[] = "\0.text\0.symtab\0.strtab\0.debug_frame";

enum Section : uint8_t { kText = 1, kSymbols, kStrings, kFrames, kSectionCount };

struct FrameRules {
  uint32_t commonLength = 20;
  uint32_t commonId = UINT32_MAX;
  /// The version, no augmentation, the two alignments and the return column, then the rules.
  uint8_t common[16] = {1,
                        0,
                        1,
                        kMinusEight,
                        kReturnAddress,
                        DW_CFA_def_cfa,
                        kRbp,
                        16,
                        DW_CFA_offset + kReturnAddress,
                        1,
                        DW_CFA_offset + kRbp,
                        2};
  uint32_t length = 20;
  uint32_t commonOffset = 0;
  uint64_t start;
  uint64_t size;
};

/// The strings follow it.
struct File {
  Elf64_Ehdr header;
  Elf64_Shdr sections[kSectionCount];
  Elf64_Sym symbols[2];
  FrameRules frames;
};

constexpr size_t kSectionsStart = sizeof(File::header);
constexpr size_t kSymbolsStart = kSectionsStart + sizeof(File::sections);
constexpr size_t kFramesStart = kSymbolsStart + sizeof(File::symbols);
static_assert(kFramesStart + sizeof(FrameRules) == sizeof(File), "the file has no padding");

uint32_t offsetOfName(std::string_view section) {
  return std::string_view(kSectionNames, sizeof kSectionNames).find(section);
}

} // namespace

std::string makeSymbolFile(std::string_view name, std::span<const uint8_t> code) {
  const auto start = reinterpret_cast<uint64_t>(code.data());
  const std::string strings = std::string(kSectionNames, sizeof kSectionNames).append(name).append(1, '\0');
  File file = {};
  file.header = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                 .e_type = ET_EXEC,
                 .e_machine = kElfMachine,
                 .e_version = EV_CURRENT,
                 .e_shoff = kSectionsStart,
                 .e_ehsize = sizeof(Elf64_Ehdr),
                 .e_shentsize = sizeof(Elf64_Shdr),
                 .e_shnum = kSectionCount,
                 .e_shstrndx = kStrings};
  file.sections[kText] = {offsetOfName(".text"), SHT_NOBITS, SHF_ALLOC | SHF_EXECINSTR, start, 0, code.size()};
  file.sections[kSymbols] = {offsetOfName(".symtab"), SHT_SYMTAB,          0,        0,
                             kSymbolsStart,           sizeof file.symbols, kStrings, 1,
                             alignof(Elf64_Sym),      sizeof(Elf64_Sym)};
  file.sections[kStrings] = {offsetOfName(".strtab"), SHT_STRTAB, 0, 0, sizeof file, strings.size()};
  file.sections[kFrames] = {offsetOfName(".debug_frame"), SHT_PROGBITS, 0, 0, kFramesStart, sizeof file.frames};
  file.symbols[1] = {sizeof kSectionNames, ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), STV_DEFAULT, kText, start, code.size()};
  file.frames.start = start;
  file.frames.size = code.size();
  return std::string(reinterpret_cast<const char*>(&file), sizeof file) + strings;
}

} // namespace hunch::backend
