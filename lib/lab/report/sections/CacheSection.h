#pragma once

#include <string>

namespace hunch::lab {

struct Ledger;
struct RunLog;

/// What -XX:AOTCache supplied, and why LLVM had to compile the rest. Nothing for a run with no cache.
std::string describeCache(const RunLog& log, const Ledger& ledger, size_t most);

} // namespace hunch::lab
