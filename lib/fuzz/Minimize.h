#pragma once

#include "lab/Process.h"

#include <functional>

namespace hunch::fuzz {

/// A subset, in order, with which `fails` still holds and from which no one item can be left out. `fails` is taken to
/// hold for the whole. One culprit among N items costs at most about 2 log N calls.
lab::Words minimize(const lab::Words& items, const std::function<bool(const lab::Words&)>& fails);

} // namespace hunch::fuzz
