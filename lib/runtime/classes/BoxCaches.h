#pragma once

namespace hunch::runtime {

class Class;

/// For each class of the boot loader as it is prepared: sets Class::boxCache, if it is Long$LongCache or one of its
/// kin.
void noteBoxCache(const Class& holder);

} // namespace hunch::runtime
