#pragma once

#include "bytecode/Assembler.h"

#include <optional>
#include <string_view>
#include <vector>

namespace hunch::bare {

/// The class files of the bare platform's own classes.
class Library {
public:
  Library();

  bool has(std::string_view name) const;
  std::optional<std::vector<uint8_t>> find(std::string_view name) const;

private:
  bytecode::Assembly roots_;
};

} // namespace hunch::bare
