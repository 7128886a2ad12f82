#include "bare/HostFunctions.h"

#include "bare/BarePlatform.h"
#include "bare/FormatNumber.h"
#include "bare/Throwables.h"
#include "runtime/Classes.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Monitors.h"
#include "runtime/Objects.h"
#include "support/Flags.h"
#include "support/OutputFile.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <cstdlib>

namespace hunch::bare {

using namespace runtime;

namespace {

/// The result of a method that returns nothing or has thrown.
constexpr Value kNothing = nullptr;

Value newString(Thread& thread, std::string_view text) { return BarePlatform::of(thread).newString(thread, text); }

Value throwNull(Thread& thread) {
  throwNullPointer(thread);
  return kNothing;
}

Value getClass(Thread&, Method&, Arguments arguments) { return classOf(arguments[0].asObject()).mirror(); }

Value identityHashCode(Thread& thread, Method&, Arguments arguments) {
  Object* object = arguments[0].asObject();
  return object ? identityHash(thread, object) : 0;
}

Value clone(Thread& thread, Method&, Arguments arguments) {
  const Class& type = classOf(arguments[0].asObject());
  if (type.isArray() || type.isSubtypeOf(*findLoadedClass(thread.engine().bootLoader(), "java/lang/Cloneable")))
    return cloneObject(thread, arguments[0].asObject());
  throwNew(thread, "java/lang/CloneNotSupportedException", type.externalName());
  return kNothing;
}

Value className(Thread& thread, Method&, Arguments arguments) {
  return newString(thread, BarePlatform::of(thread).classOfMirror(arguments[0].asObject()).externalName());
}

Value stringEquals(Thread& thread, Method& method, Arguments arguments) {
  const BarePlatform& platform = BarePlatform::of(thread);
  const Object* other = arguments[1].asObject();
  return int32_t{other && &classOf(other) == method.holder &&
                 platform.charsOf(other) == platform.charsOf(arguments[0].asObject())};
}

Value stringHashCode(Thread& thread, Method&, Arguments arguments) {
  uint32_t hash = 0;
  for (const char16_t unit : BarePlatform::of(thread).charsOf(arguments[0].asObject())) hash = (hash * 31) + unit;
  return static_cast<int32_t>(hash);
}

Value concat(Thread& thread, Method&, Arguments arguments) {
  if (!arguments[1].asObject()) return throwNull(thread);
  BarePlatform& platform = BarePlatform::of(thread);
  std::u16string joined(platform.charsOf(arguments[0].asObject()));
  return platform.newString(thread, joined.append(platform.charsOf(arguments[1].asObject())));
}

Value intern(Thread& thread, Method&, Arguments arguments) {
  return BarePlatform::of(thread).intern(arguments[0].asObject());
}

Value valueOf(Thread& thread, Method& method, Arguments arguments) {
  const Value value = arguments[0];
  switch (method.argumentTypes[0]) {
  case BasicType::Boolean: return newString(thread, value.asInt() != 0 ? "true" : "false");
  case BasicType::Char: return BarePlatform::of(thread).newString(thread, std::u16string(1, value.asInt()));
  case BasicType::Long: return newString(thread, std::to_string(value.asLong()));
  case BasicType::Float: return newString(thread, formatNumber(value.asFloat()));
  case BasicType::Double: return newString(thread, formatNumber(value.asDouble()));
  default: return newString(thread, std::to_string(value.asInt()));
  }
}

Value toHexString(Thread& thread, Method&, Arguments arguments) {
  return newString(thread, fmt::format("{:x}", static_cast<uint32_t>(arguments[0].asInt())));
}

Value fillInTrace(Thread& thread, Method&, Arguments arguments) {
  fillInStackTrace(thread, arguments[0].asObject());
  return arguments[0];
}

Value printTrace(Thread& thread, Method&, Arguments arguments) {
  printStackTrace(thread, arguments[0].asObject());
  return kNothing;
}

Value arraycopy(Thread& thread, Method&, Arguments arguments) {
  copyArray(thread, arguments[0].asObject(), arguments[1].asInt(), arguments[2].asObject(), arguments[3].asInt(),
            arguments[4].asInt());
  return kNothing;
}

Value nanoTime(Thread&, Method&, Arguments) {
  return int64_t{std::chrono::steady_clock::now().time_since_epoch() / std::chrono::nanoseconds(1)};
}

Value collect(Thread& thread, Method&, Arguments) {
  if (!thread.engine().flags().DisableExplicitGC) thread.engine().heap().collect();
  return kNothing;
}

Value exitProcess(Thread& thread, Method&, Arguments arguments) {
  BarePlatform::of(thread).shutDown();
  std::_Exit(arguments[0].asInt());
}

Value holdsLock(Thread& thread, Method&, Arguments arguments) {
  Object* object = arguments[0].asObject();
  return object ? Value(int32_t{holdsMonitor(thread, object)}) : throwNull(thread);
}

/// Like the JDK's PrintStream, it keeps quiet about a failed write.
Value write(Thread& thread, Method&, Arguments arguments) {
  std::string text = BarePlatform::of(thread).textOf(arguments[1].asObject());
  if (arguments[2].asInt() != 0) text += '\n';
  const int descriptor = arguments[0].asInt();
  const StoppedScope mayBlock(thread);
  writeFully(descriptor, text);
  return kNothing;
}

Value sameBits(Thread&, Method&, Arguments arguments) { return arguments[0]; }

template <double (*Function)(double)>
Value math(Thread&, Method&, Arguments arguments) {
  return Function(arguments[0].asDouble());
}

struct HostFunction {
  std::string_view holder;
  std::string_view name; ///< One function serves all native overloads.
  NativeFunction function;
};

constexpr HostFunction kHostFunctions[] = {
    {"java/io/PrintStream", "write", write},
    {"java/lang/Class", "getName", className},
    {"java/lang/Double", "doubleToRawLongBits", sameBits},
    {"java/lang/Double", "longBitsToDouble", sameBits},
    {"java/lang/Float", "floatToRawIntBits", sameBits},
    {"java/lang/Float", "intBitsToFloat", sameBits},
    {"java/lang/Integer", "toHexString", toHexString},
    {"java/lang/Math", "abs", math<::fabs>},
    {"java/lang/Math", "ceil", math<::ceil>},
    {"java/lang/Math", "cos", math<::cos>},
    {"java/lang/Math", "exp", math<::exp>},
    {"java/lang/Math", "floor", math<::floor>},
    {"java/lang/Math", "log", math<::log>},
    {"java/lang/Math", "sin", math<::sin>},
    {"java/lang/Math", "sqrt", math<::sqrt>},
    {"java/lang/Object", "clone", clone},
    {"java/lang/Object", "getClass", getClass},
    {"java/lang/Object", "hashCode", identityHashCode},
    {"java/lang/String", "concat", concat},
    {"java/lang/String", "equals", stringEquals},
    {"java/lang/String", "hashCode", stringHashCode},
    {"java/lang/String", "intern", intern},
    {"java/lang/String", "valueOf", valueOf},
    {"java/lang/System", "arraycopy", arraycopy},
    {"java/lang/System", "exit", exitProcess},
    {"java/lang/System", "gc", collect},
    {"java/lang/System", "identityHashCode", identityHashCode},
    {"java/lang/System", "nanoTime", nanoTime},
    {"java/lang/Thread", "holdsLock", holdsLock},
    {"java/lang/Throwable", "fillInStackTrace", fillInTrace},
    {"java/lang/Throwable", "printStackTrace", printTrace},
};

} // namespace

NativeFunction findHostFunction(const Method& method) {
  for (const HostFunction& host : kHostFunctions)
    if (host.name == method.name && host.holder == method.holder->name) return host.function;
  return nullptr;
}

} // namespace hunch::bare
