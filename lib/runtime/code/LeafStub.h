#pragma once

namespace hunch::runtime {

class CodeCache;

/// Returns a SlowPath function that calls `function` with `closure` in place of the thread. Null if the cache is full.
const void* generateLeafStub(CodeCache& cache, const void* function, void* closure);
void freeLeafStub(CodeCache& cache, const void* stub);

} // namespace hunch::runtime
