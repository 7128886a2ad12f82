#pragma once

#include <span>

namespace hunch::runtime {

class Class;
class Method;
class Thread;

/// Brings each Method::hasOneTarget up to date with a class that nothing can use yet. `overridden` is what its methods
/// replaced in its vtable. Objects may move.
void addToHierarchy(Thread& thread, const Class& type, std::span<Method* const> overridden);

/// Where a dying class had the only implementation of one of this class's methods, the next one may take its place.
void forgetDyingTargets(const Class& type);

} // namespace hunch::runtime
