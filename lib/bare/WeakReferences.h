#pragma once

// The VM's side of library/java/lang/ref.

#include "bare/HostFunctions.h"

namespace hunch::bare {

/// Tells the collector about a new class of the boot loader, if it is Reference.
void noteReferenceClass(runtime::Class& type);

/// Puts each cleared reference in its queue, if it has one. The world is stopped.
void enqueue(std::span<runtime::Object* const> references);

std::span<const HostFunction> referenceFunctions();

} // namespace hunch::bare
