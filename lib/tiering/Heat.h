#pragma once

#include "tiering/InstalledCode.h"

namespace hunch {
struct Flags;
}

namespace hunch::profile {
class MethodProfile;
}

namespace hunch::tiering {

/// Says from a method's counters whether it, or a loop in it, is worth compiling.
class Heat {
public:
  Heat(const Flags& flags, const profile::MethodProfile& profile, const CompileHistory& history);

  bool isMethodHot() const;
  bool isLoopHot() const { return backEdges_ >= backEdgeThreshold_; }
  /// Whether a call that is under way is likely to go on for long enough to want code of its own.
  bool deservesOsr() const;

  /// How many more events may pass before it is worth asking again.
  uint64_t invocationsUntilReport() const;
  uint64_t backEdgesUntilReport() const;

private:
  uint64_t invocations_; ///< Since code was last retired.
  uint64_t backEdges_;
  uint64_t invocationThreshold_;
  uint64_t backEdgeThreshold_;
};

} // namespace hunch::tiering
