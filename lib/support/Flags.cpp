#include "support/Flags.h"

#include "support/Machine.h"

#include <fmt/format.h>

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
ShownValue show(Detection value) { return {"ccstr", std::string(kDetectionNames[static_cast<size_t>(value)])}; }
ShownValue show(const MethodPattern& value) { return {"ccstr", value.text()}; }
ShownValue show(const CompileCommands& value) { return {"ccstrlist", value.text()}; }
ShownValue show(const std::vector<std::string>& value) { return {"ccstrlist", fmt::to_string(fmt::join(value, " "))}; }
ShownValue show(const NameFilter& value) { return show(value.patterns()); }

/// A heap reserves about twice its size in addresses, and a part that does not depend on its size. The code cache,
/// class metadata, libraries, stacks and malloc's arenas need theirs too.
size_t heapWithin(size_t addressSpaceBytes) {
  constexpr size_t kOtherBytes = 1536 * kMiB;
  return (addressSpaceBytes - std::min(addressSpaceBytes, kOtherBytes)) / 3 / kMiB * kMiB;
}

/// Rounded down to MiB.
size_t shareOfMemory(const Flags& flags, double percentage) {
  size_t memory = flags.MaxRAM != 0 ? flags.MaxRAM : physicalMemoryBytes();
  if (flags.MaxRAM == 0 && flags.UseContainerSupport)
    memory = std::min(memory, ControlGroups().memoryLimit().value_or(memory));
  return static_cast<size_t>(static_cast<double>(memory) * percentage / 100) / kMiB * kMiB;
}

} // namespace

size_t Flags::maxHeapBytes() const {
  if (MaxHeapSize != 0) return MaxHeapSize;
  constexpr size_t kSmallHeapBytes = 126 * kMiB;
  size_t share = shareOfMemory(*this, MinRAMPercentage);
  if (share >= kSmallHeapBytes) share = std::max(shareOfMemory(*this, MaxRAMPercentage), kSmallHeapBytes);
  if (const std::optional<size_t> addresses = addressSpaceLimit()) share = std::min(share, heapWithin(*addresses));
  return std::max({share, 8 * kMiB, InitialHeapSize, NewSize});
}

size_t Flags::initialHeapBytes() const {
  if (InitialHeapSize != 0) return InitialHeapSize;
  return std::min(std::max(shareOfMemory(*this, InitialRAMPercentage), 8 * kMiB), maxHeapBytes());
}

int Flags::collectorThreads() const {
  constexpr int kFullyUsed = 8;
  if (ParallelGCThreads != 0) return ParallelGCThreads;
  const int processors = processorCount();
  return std::min(processors, kFullyUsed + ((processors - kFullyUsed) * 5 / 8));
}

int Flags::processorCount() const {
  if (ActiveProcessorCount != 0) return ActiveProcessorCount;
  static const std::optional<size_t> kQuota = ControlGroups().processorLimit();
  const size_t allowed = allowedProcessorCount();
  return static_cast<int>(UseContainerSupport ? std::min(allowed, kQuota.value_or(allowed)) : allowed);
}

static std::map<std::string_view, ShownValue> valuesOf(const Flags& flags) {
  std::map<std::string_view, ShownValue> values;
#define HUNCH_SHOW(name, ...) values[#name] = show(flags.name);
  HUNCH_FLAGS(HUNCH_SHOW, HUNCH_SHOW, HUNCH_SHOW)
#undef HUNCH_SHOW
  // In the unit that the option takes.
  values["ThreadStackSize"] = show(static_cast<int32_t>(flags.ThreadStackSize / kKiB));
  return values;
}

static std::string spell(std::string_view name, const ShownValue& value) {
  if (value.type != "bool") return fmt::format("-XX:{}={}", name, value.text);
  return fmt::format("-XX:{}{}", value.text == "true" ? '+' : '-', name);
}

std::string describeChangedFlags(const Flags& flags) {
  const auto defaults = valuesOf({});
  std::vector<std::string> options;
  for (const auto& [name, value] : valuesOf(flags))
    if (value.text != defaults.at(name).text) options.push_back(spell(name, value));
  return fmt::to_string(fmt::join(options, " "));
}

std::optional<std::string> optionFor(const Flags& flags, std::string_view name) {
  const auto values = valuesOf(flags);
  return values.contains(name) ? std::optional(spell(name, values.at(name))) : std::nullopt;
}

std::string describeFlags(const Flags& flags) {
  std::string table = "[Global flags]";
  for (const auto& [name, value] : valuesOf(flags))
    table += '\n' + describeFlag(value.type, name, value.text, "product");
  return table;
}

std::vector<std::string> listOptimizationFlags(const Flags& flags) {
#define HUNCH_SHOW(name, ...) #name "=" + show(flags.name).text,
  return {HUNCH_OPTIMIZATION_FLAGS(HUNCH_SHOW, HUNCH_SHOW, HUNCH_SHOW)};
#undef HUNCH_SHOW
}

std::string describeFlag(std::string_view type, std::string_view name, std::string_view value,
                         std::string_view origin) {
  return fmt::format("{:>9} {:<40} = {:<24} {{{}}}", type, name, value, origin);
}

} // namespace hunch
