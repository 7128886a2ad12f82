#include "support/Flags.h"

#include "support/SystemMemory.h"

#include <fmt/core.h>

#include <algorithm>
#include <concepts>
#include <map>

namespace hunch {

namespace {

struct ShownValue {
  std::string_view type;
  std::string text;
};

ShownValue show(bool value) { return {"bool", value ? "true" : "false"}; }
ShownValue show(int32_t value) { return {"intx", std::to_string(value)}; }
ShownValue show(size_t value) { return {"size_t", std::to_string(value)}; }
ShownValue show(double value) { return {"double", std::to_string(value)}; }
ShownValue show(const std::string& value) { return {"ccstr", value}; }
ShownValue show(const MethodPattern& value) { return {"ccstr", value.text()}; }
ShownValue show(const CompileCommands& value) { return {"ccstrlist", value.text()}; }

} // namespace

size_t Flags::maxHeapBytes() const {
  if (MaxHeapSize != 0) return MaxHeapSize;
  // A quarter of the memory, rising to half of it on very small machines.
  const size_t memory = availableMemoryBytes();
  const size_t share = std::max(memory / 4, std::min(memory / 2, 126 * kMiB));
  return std::max({share / kMiB * kMiB, InitialHeapSize, NewSize});
}

size_t Flags::initialHeapBytes() const {
  if (InitialHeapSize != 0) return InitialHeapSize;
  return std::min(std::max(availableMemoryBytes() / 64 / kMiB * kMiB, 8 * kMiB), maxHeapBytes());
}

std::string describeFlags(const Flags& flags) {
  std::map<std::string_view, ShownValue> values;
#define HUNCH_SHOW(name, ...) values[#name] = show(flags.name);
  HUNCH_FLAGS(HUNCH_SHOW, HUNCH_SHOW, HUNCH_SHOW)
#undef HUNCH_SHOW
  // In the unit that the option takes.
  values["ThreadStackSize"] = show(static_cast<int32_t>(flags.ThreadStackSize / kKiB));

  std::string table = "[Global flags]";
  for (const auto& [name, value] : values)
    table += fmt::format("\n{:>9} {:<40} = {:<24} {{product}}", value.type, name, value.text);
  return table;
}

} // namespace hunch
