#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>

namespace hunch::backend {

/// Names machine code through gdb's JIT interface, for as long as it lives. Any thread may call it.
class DebuggerSymbols {
public:
  DebuggerSymbols();
  ~DebuggerSymbols();

  void add(std::string_view name, std::span<const uint8_t> code);
  void remove(const uint8_t* start);

private:
  class Entry;
  std::map<const uint8_t*, std::unique_ptr<Entry>> entries_;
};

} // namespace hunch::backend
