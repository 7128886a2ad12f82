#pragma once

#include "support/Error.h"

namespace hunch {

struct Flags;

/// Refuses an output that is another output too, or a file that a flag reads. Only SaveProfile and LoadProfile may
/// share one. On the first run that file holds nothing to load, so this clears LoadProfile.
Expected<void> settleFileFlags(Flags& flags);

} // namespace hunch
