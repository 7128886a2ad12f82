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

  /// Whether it is one that no program may define.
  bool reserves(std::string_view name) const;
  /// Whether it is one of the folder `library`. A program's own class of that name comes first.
  bool offers(std::string_view name) const;
  std::optional<std::vector<uint8_t>> find(std::string_view name) const;

private:
  bytecode::Assembly roots_;
  std::vector<bytecode::AssembledClass> offered_;
};

} // namespace hunch::bare
