// Object, String, System, Runtime, references, and the library's questions about the VM.

#include "jdk/Jvm.h"
#include "jdk/boot/Lifecycle.h"
#include "runtime/threads/Monitors.h"

#include <cmath>

namespace hunch::jdk {
namespace {

template <class Clock, class Unit>
int64_t readClock(Thread&) {
  return std::chrono::duration_cast<Unit>(Clock::now().time_since_epoch()).count();
}
constexpr auto nanoTime = readClock<std::chrono::steady_clock, std::chrono::nanoseconds>;

int64_t nanosSince(Thread& thread, int64_t epochSecond) {
  constexpr int64_t kNanosPerSecond = 1'000'000'000;
  constexpr int64_t kRange = int64_t{1} << 32;
  const int64_t now = readClock<std::chrono::system_clock, std::chrono::nanoseconds>(thread);
  const int64_t second = now / kNanosPerSecond;
  if (epochSecond <= second - kRange || epochSecond >= second + kRange) return -1;
  return ((second - epochSecond) * kNanosPerSecond) + (now % kNanosPerSecond);
}

int32_t hashOf(Thread& thread, Object* object) { return object ? runtime::identityHash(thread, object) : 0; }

Object* clone(Thread& thread, Object& object) {
  const Class& type = classOf(&object);
  const bool isCloneable = type.isArray() || type.isSubtypeOf(*jvm().cloneableClass);
  if (isCloneable && type.referenceStrength == heap::ReferenceStrength::None)
    return runtime::cloneObject(thread, &object);
  throwNew(thread, "java/lang/CloneNotSupportedException", type.externalName());
  return nullptr;
}

void setStream(std::string_view name, Thread& thread, const Handle& stream) {
  if (const Class* system = bootClass(thread, "java/lang/System")) staticField<Object*>(*system, name) = stream;
}

Array* newPlatformStrings(Thread& thread, std::span<const std::string> texts) {
  return mapToArray(thread, "java/lang/String", texts,
                    [&](const std::string& text) { return newPlatformString(thread, text); });
}

Array* vmProperties(Thread& thread) {
  std::vector<std::string> keysAndValues;
  for (const auto& [key, value] : jvm().options.properties) keysAndValues.insert(keysAndValues.end(), {key, value});
  return newPlatformStrings(thread, keysAndValues);
}

Array* vmArguments(Thread& thread) { return newPlatformStrings(thread, jvm().options.arguments); }

void collect(Thread& thread) {
  if (!jvm().options.flags.DisableExplicitGC) jvm().tiers.collectOnRequest(thread);
}

int64_t freeMemory(Thread& thread) {
  const heap::Heap& heap = thread.engine().heap();
  return std::max<int64_t>(static_cast<int64_t>(heap.capacityBytes() - heap.usedBytes()), 0);
}

template <class From, class To>
To reinterpret(Thread&, From value) {
  return std::bit_cast<To>(value);
}

bool refersTo(Thread&, Object& reference, Object* object) { return known::referent.get(&reference) == object; }

void addLanguageNatives(Natives& natives) {
  natives.of("java/lang/Object")
      .add("<init>", [](Thread& thread, Object* self) { runtime::registerIfFinalizable(thread, self); })
      .add("getClass", [](Thread&, Object& self) { return &classOf(&self); })
      .add<hashOf>("hashCode")
      .add<clone>("clone")
      .add("notify", [](Thread& thread, Object* self) { runtime::notifyMonitor(thread, self, false); })
      .add("notifyAll", [](Thread& thread, Object* self) { runtime::notifyMonitor(thread, self, true); })
      .add<runtime::waitOnMonitor>("wait");
  natives.of("java/lang/String").add("intern", [](Thread&, Object* self) { return jvm().strings.intern(self); });
  natives.of("java/lang/StringUTF16").ignore("isBigEndian");
  natives.of("java/lang/Float")
      .add<reinterpret<float, int32_t>>("floatToRawIntBits")
      .add<reinterpret<int32_t, float>>("intBitsToFloat");
  natives.of("java/lang/Double")
      .add<reinterpret<double, int64_t>>("doubleToRawLongBits")
      .add<reinterpret<int64_t, double>>("longBitsToDouble");
  natives.of("java/lang/StrictMath").add("sqrt", [](Thread&, double x) { return std::sqrt(x); });
  natives.of("java/lang/ref/Reference")
      .add<refersTo>("refersTo0")
      .add("clear0", [](Thread&, Object* self) { known::referent.set(self, nullptr); })
      .add("getAndClearReferencePendingList", [](Thread&) { return jvm().pendingReferences.takeAll(); })
      .add("hasReferencePendingList", [](Thread&) { return !jvm().pendingReferences.isEmpty(); })
      .add("waitForReferencePendingList", [](Thread& thread) { jvm().pendingReferences.await(thread); });
  natives.of("java/lang/ref/PhantomReference").add<refersTo>("refersTo0");
}

} // namespace

void addSystemNatives(Natives& natives) {
  addLanguageNatives(natives);
  natives.of("java/lang/System")
      .ignore("registerNatives")
      .add<runtime::copyArray>("arraycopy")
      .add<hashOf>("identityHashCode")
      .add<nanoTime>("nanoTime")
      .add<readClock<std::chrono::system_clock, std::chrono::milliseconds>>("currentTimeMillis")
      .add("setIn0", [](Thread& thread, const Handle& stream) { setStream("in", thread, stream); })
      .add("setOut0", [](Thread& thread, const Handle& stream) { setStream("out", thread, stream); })
      .add("setErr0", [](Thread& thread, const Handle& stream) { setStream("err", thread, stream); });
  natives.of("java/lang/Runtime")
      .add<collect>("gc")
      .add<freeMemory>("freeMemory")
      .add("totalMemory", [](Thread& thread) -> int64_t { return thread.engine().heap().capacityBytes(); })
      .add("maxMemory", [](Thread& thread) -> int64_t { return thread.engine().heap().maxBytes(); });
  natives.of("java/lang/Shutdown").ignore("beforeHalt").add<halt>("halt0");
  natives.of("java/util/concurrent/atomic/AtomicLong").add("VMSupportsCS8", [](Thread&) { return true; });
  natives.of("jdk/internal/util/SystemProps$Raw").add<vmProperties>("vmProperties");
  natives.of("jdk/internal/misc/VM")
      .ignore("initialize")
      .add<nanosSince>("getNanoTimeAdjustment")
      .add<vmArguments>("getRuntimeArguments");
  natives.of("sun/management/VMManagementImpl").add<vmArguments>("getVmArguments0");
  // There is no archive of shared classes.
  natives.of("jdk/internal/misc/CDS")
      .ignore("isDumpingClassList0")
      .ignore("isDumpingArchive0")
      .ignore("isSharingEnabled0")
      .ignore("initializeFromArchive")
      .ignore("getRandomSeedForDumping");
  natives.of("jdk/internal/perf/Perf").add<nanoTime>("highResCounter").add("highResFrequency", [](Thread&) -> int64_t {
    return std::nano::den;
  });
}

} // namespace hunch::jdk
