// The runtime, class loading, compilation and diagnostic beans of java.lang.management.

#include "bytecode/ModifiedUtf8.h"
#include "jdk/Boxes.h"
#include "jdk/Jvm.h"
#include "jdk/tools/HeapDump.h"
#include "support/Statistics.h"
#include "support/log/UnifiedLog.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <variant>

namespace hunch::jdk {
namespace {

using std::chrono::milliseconds;

int64_t toMillis(std::chrono::nanoseconds time) { return std::chrono::duration_cast<milliseconds>(time).count(); }

int64_t uptime(Thread&) { return toMillis(std::chrono::steady_clock::now() - jvm().startTime); }

int64_t startDate(Thread& thread) {
  static const int64_t kDate = toMillis(std::chrono::system_clock::now().time_since_epoch()) - uptime(thread);
  return kDate;
}

void declareSupport(Thread& thread) {
  const Class* support = bootClass(thread, "sun/management/VMManagementImpl");
  if (!support) return;
  for (const std::string_view feature :
       {"compTimeMonitoringSupport", "currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport",
        "objectMonitorUsageSupport", "synchronizerUsageSupport", "threadAllocatedMemorySupport",
        "gcNotificationSupport"})
    staticField<bool>(*support, feature) = true;
}

struct FlagValue {
  std::variant<bool, int64_t, double, std::string> value;
  bool isDefault = true;
};

template <class T>
decltype(FlagValue::value) plainValueOf(const T& flag) {
  if constexpr (requires { flag.text(); })
    return flag.text();
  else if constexpr (std::is_same_v<T, NameFilter>)
    return fmt::to_string(fmt::join(flag.patterns(), " "));
  else if constexpr (std::is_same_v<T, std::vector<std::string>>)
    return fmt::to_string(fmt::join(flag, " "));
  else if constexpr (std::is_same_v<T, Detection>)
    return std::string(kDetectionNames[static_cast<size_t>(flag)]);
  else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
    return static_cast<int64_t>(flag);
  else
    return flag;
}

std::map<std::string, FlagValue> flagValues() {
  // Libraries that estimate the size of objects ask for these.
  std::map<std::string, FlagValue> values = {{"UseCompressedClassPointers", {true}},
                                             {"ObjectAlignmentInBytes", {int64_t{heap::kObjectAlignment}}}};
  const Flags& flags = jvm().options.flags;
  const Flags defaults;
#define HUNCH_VALUE(name, ...)                                                                                         \
  values[#name] = {plainValueOf(flags.name), plainValueOf(flags.name) == plainValueOf(defaults.name)};
  HUNCH_FLAGS(HUNCH_VALUE, HUNCH_VALUE, HUNCH_VALUE)
#undef HUNCH_VALUE
  values["ThreadStackSize"].value = static_cast<int64_t>(flags.ThreadStackSize / kKiB);
  return values;
}

Object* newGuestValue(Thread& thread, bool value) { return box(thread, int32_t{value}, BasicType::Boolean); }
Object* newGuestValue(Thread& thread, int64_t value) { return box(thread, value, BasicType::Long); }
Object* newGuestValue(Thread& thread, double value) { return box(thread, value, BasicType::Double); }
Object* newGuestValue(Thread& thread, const std::string& value) { return newPlatformString(thread, value); }

Object* newFlag(Thread& thread, const std::string& name, const FlagValue& flag) {
  const Class* origins = bootClass(thread, "com/sun/management/VMOption$Origin");
  if (!origins) return nullptr;
  const Handle origin(thread, staticField<Object*>(*origins, flag.isDefault ? "DEFAULT" : "VM_CREATION"));
  const Handle guestName(thread, newString(thread, name));
  const Handle value(thread, std::visit([&](const auto& each) { return newGuestValue(thread, each); }, flag.value));
  return construct(thread, "com/sun/management/internal/Flag",
                   "(Ljava/lang/String;Ljava/lang/Object;ZZLcom/sun/management/VMOption$Origin;)V",
                   {guestName, value, false, false, origin});
}

/// Null `names` means every flag. Returns how many it has found.
int32_t fillFlags(Thread& thread, const Handle& names, const Handle& result, int32_t room) {
  const auto isWanted = [&](const std::string& name) {
    return !names || std::ranges::any_of(names.array()->references(),
                                         [&](const Object* wanted) { return wanted && textOf(wanted) == name; });
  };
  int32_t count = 0;
  for (const auto& [name, value] : flagValues()) {
    if (count == room || !isWanted(name)) continue;
    if (Object* flag = newFlag(thread, name, value)) storeElement(result.array(), count++, flag);
  }
  return count;
}

void dumpHeapForBean(Thread& thread, Object*, const std::string& path, bool onlyLive) {
  const Expected<uint64_t> written = dumpHeap(thread, {.path = bytecode::toStandardUtf8(path), .onlyLive = onlyLive});
  if (!written) throwNew(thread, "java/io/IOException", written.error().message);
}

Array* flagNames(Thread& thread) {
  return mapToArray(thread, "java/lang/String", flagValues(),
                    [&](const auto& flag) { return newString(thread, flag.first); });
}

} // namespace

void addManagementNatives(Natives& natives) {
  natives.of("sun/management/VMManagementImpl")
      .add<declareSupport>("initOptionalSupportFields")
      .add<startDate>("getStartupTime")
      .add<uptime>("getUptime0")
      .add("getProcessId", [](Thread&) -> int32_t { return getpid(); })
      .add("getTotalClassCount", [](Thread& thread) -> int64_t { return thread.engine().statistics().classesLoaded; })
      .add("getUnloadedClassCount",
           [](Thread& thread) -> int64_t { return thread.engine().statistics().classesUnloaded; })
      .add("getVerboseClass", [](Thread& thread) { return thread.engine().log().isVerbose(LogTopic::ClassLoad); })
      .add("getTotalCompileTime", [](Thread& thread) { return toMillis(thread.engine().statistics().compileTime()); });
  natives.of("sun/management/ClassLoadingImpl").add("setVerboseClass", [](Thread& thread, bool isOn) {
    for (const LogTopic topic : {LogTopic::ClassLoad, LogTopic::ClassUnload})
      thread.engine().log().setVerbose(topic, isOn);
  });
  natives.of("com/sun/management/internal/Flag")
      .add("getInternalFlagCount", [](Thread&) { return static_cast<int32_t>(flagValues().size()); })
      .add<fillFlags>("getFlags")
      .add<flagNames>("getAllFlagNames");
  natives.of("com/sun/management/internal/HotSpotDiagnostic").add<dumpHeapForBean>("dumpHeap0");
}

} // namespace hunch::jdk
