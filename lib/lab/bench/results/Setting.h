#pragma once

#include "lab/Toolchain.h"

namespace hunch::lab {

/// What a measurement was made with. A text is empty where that is unknown.
struct Setting {
  std::string hunch;
  std::string llvm;
  std::string jdk;
  std::string system;
  std::string processor;
  uint64_t processors = 0;

  static Setting ofThisMachine(std::string hunchVersion, const Toolchain& toolchain);

  /// One sentence.
  std::string describe() const;
};

} // namespace hunch::lab
