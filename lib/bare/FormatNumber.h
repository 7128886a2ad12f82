#pragma once

#include <string>

namespace hunch::bare {

/// The shortest digits that read back as the same number, laid out as Double.toString does: "0.001", "1.0E7", "NaN".
std::string formatNumber(double number);
std::string formatNumber(float number);

} // namespace hunch::bare
