#pragma once

#include "backend/DebuggerSymbols.h"
#include "runtime/code/CompiledCode.h"
#include "support/files/OutputFile.h"

namespace hunch {
struct Flags;
}

namespace hunch::tiering {

/// Names machine code for perf and for gdb, as far as the flags ask. Any thread may call it.
class NativeSymbols {
public:
  /// Fails if a file cannot be written.
  Expected<void> open(const Flags& flags);

  void add(std::string_view name, std::span<const uint8_t> bytes);
  void add(const runtime::CompiledCode& code);
  void remove(const runtime::CompiledCode& code);

private:
  Expected<void> openDump(const std::string& folder);

  OutputFile map_;
  OutputFile dump_;
  std::atomic<uint64_t> dumped_ = 0;
  std::optional<backend::DebuggerSymbols> debugger_;
};

} // namespace hunch::tiering
