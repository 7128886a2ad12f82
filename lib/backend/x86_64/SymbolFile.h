#pragma once

#include <cstdint>
#include <elf.h>
#include <span>
#include <string>

namespace hunch::backend {

inline constexpr uint16_t kElfMachine = EM_X86_64;

/// An ELF file that holds no code, but gives this code a name and says that its frames are on the rbp chain.
std::string makeSymbolFile(std::string_view name, std::span<const uint8_t> code);

} // namespace hunch::backend
