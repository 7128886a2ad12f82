#pragma once

#include "profile/SavedProfile.h"

namespace hunch::profile {

/// Adds to a run's profiles what only the file that it started from knows: the methods, sites, classes and traps that
/// the run did not reach, and the outcome of each method that it did not get to optimize. An earlier entry is dropped
/// if the run had other bytecode under its name.
///
/// Of two counts the higher stays. A sum would be wrong, since the run's counts include the loaded ones as soon as the
/// method has become warm.
void mergeEarlier(std::vector<SavedMethod>& methods, std::vector<SavedMethod> earlier);

} // namespace hunch::profile
