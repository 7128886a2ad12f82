#pragma once

#include "support/Error.h"

#include <string>

namespace hunch::lab {

/// The programs that the lab runs. The tool finds them, since this layer knows neither platform.
struct Toolchain {
  std::string hunch;         ///< The `hunch` under test.
  Expected<std::string> jdk; ///< The JDK's home, for `javac` and HotSpot. Bare programs do without it.
};

} // namespace hunch::lab
