#include "bare/HostFunctions.h"

#include "bare/BarePlatform.h"
#include "bare/Throwables.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"
#include "runtime/classes/Classes.h"
#include "runtime/threads/Monitors.h"
#include "support/Flags.h"
#include "support/files/OutputFile.h"

#include "bare/BigIntegers.h"
#include "bare/WeakReferences.h"
#include "runtime/classes/ClassLoader.h"
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace hunch::bare {

using namespace runtime;

namespace {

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
  BarePlatform& platform = BarePlatform::of(thread);
  return platform.newString(thread, platform.classOfMirror(arguments[0].asObject()).externalName());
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

Value currentTimeMillis(Thread&, Method&, Arguments) {
  return int64_t{std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1)};
}

Value collect(Thread& thread, Method&, Arguments) {
  if (!thread.engine().flags().DisableExplicitGC) thread.engine().executor().collectOnRequest(thread);
  return kNothing;
}

Value exitProcess(Thread& thread, Method&, Arguments arguments) {
  BarePlatform::of(thread).shutDown();
  std::fflush(nullptr);
  std::_Exit(arguments[0].asInt());
}

Value holdsLock(Thread& thread, Method&, Arguments arguments) {
  Object* object = arguments[0].asObject();
  if (!object) throwNullPointer(thread);
  return int32_t{object && holdsMonitor(thread, object)};
}

/// Like the JDK's PrintStream, it keeps quiet about a failed write.
Value write(Thread& thread, Method&, Arguments arguments) {
  std::string text = BarePlatform::of(thread).textOf(arguments[1].asObject());
  if (arguments[2].asInt() != 0) text += '\n';
  const int descriptor = arguments[0].asInt();
  const StoppedScope mayBlock(thread);
  std::fflush(stdout); // An embedder's own output comes first.
  writeFully(descriptor, text);
  return kNothing;
}

constexpr HostFunction kHostFunctions[] = {
    {"java/io/PrintStream", "write", write},
    {"java/lang/Class", "getName", className},
    {"java/lang/Object", "clone", clone},
    {"java/lang/Object", "getClass", getClass},
    {"java/lang/Object", "hashCode", identityHashCode},
    {"java/lang/System", "arraycopy", arraycopy},
    {"java/lang/System", "currentTimeMillis", currentTimeMillis},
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
  if (!method.holder->loader->isBoot()) return nullptr;
  for (const std::span table : {std::span<const HostFunction>(kHostFunctions), stringFunctions(), numberFunctions(),
                                loaderFunctions(), bigIntegerFunctions(), referenceFunctions()})
    for (const HostFunction& host : table)
      if (host.name == method.name && host.holder == method.holder->name) return host.function;
  return nullptr;
}

} // namespace hunch::bare
