#pragma once

#include "support/Error.h"

#include <cstdint>
#include <string>

namespace hunch::codegen {

/// Why a compiler made no code.
struct Bailout {
  enum class Kind : uint8_t {
    Refused,       ///< The method is past a limit. It is reported, and this compiler is not asked again.
    CodeCacheFull, ///< It may succeed once unused code has been freed.
    Premature,     ///< The run has not yet caught up with a loaded profile or a cache. It will be asked again.
    FellBack,      ///< A guest function cannot be folded. Its version is to be profiled and compiled as a plain method.
  };

  static Bailout refused(std::string reason) { return {Kind::Refused, std::move(reason)}; }

  Kind kind;
  /// Of a refusal or a fallback, in words for the user.
  std::string reason;
};

template <class T = void>
using Outcome = Expected<T, Bailout>;

} // namespace hunch::codegen
