#pragma once

#include "tiering/compile/CompileQueue.h"
#include "tiering/compile/CompilerPool.h"
#include <span>
#include <vector>

namespace hunch::tiering {

class InstalledCode;
class MethodHistories;

// Hunch's ahead-of-time compilation: at exit, what was warm but never got tier-4 code is compiled for the cache alone.
// The world is stopped meanwhile.

/// Hottest first.
std::vector<CompileTask> findWarmMethods(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories);

/// On all processors, with a progress bar if standard error is a terminal. Each thread calls `makeWorker` once.
void compileAhead(runtime::Engine& engine, std::span<const CompileTask> tasks,
                  const std::function<CompilerPool::Worker()>& makeWorker);

} // namespace hunch::tiering
