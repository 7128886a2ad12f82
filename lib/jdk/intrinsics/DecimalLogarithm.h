#pragma once

namespace hunch::jdk {

/// Within little more than half a unit in the last place. C's log10 may be off by more than the one that Java allows,
/// and its log10l is slow.
double decimalLogarithm(double value);

} // namespace hunch::jdk
