// Everything that looks at the calling thread's stack: traces and callers.

#include "jdk/Throwables.h"
#include "jdk/Upcalls.h"
#include "jdk/classes/Reflection.h"
#include "jdk/natives/Natives.h"

#include <algorithm>

namespace hunch::jdk {
namespace {

/// The innermost class that satisfies `accept`, past `skip` frames and all plumbing.
template <class Accept>
Class* findCaller(Thread& thread, int skip, Accept accept) {
  Class* found = nullptr;
  runtime::walkActivations(thread, [&](const StackTraceEntry& entry) {
    if (skip-- <= 0 && !isPlumbing(*entry.method) && accept(*entry.method)) found = entry.method->holder;
    return !found;
  });
  return found;
}

Class* callerClass(Thread& thread) {
  // The first two frames are getCallerClass and the method that asks.
  return findCaller(thread, 2, [](const Method&) { return true; });
}

Object* latestUserLoader(Thread& thread) {
  const Class* user = findCaller(thread, 0, [](const Method& method) {
    const Object* loader = method.holder->loader->guest();
    return loader && classOf(loader).name != "jdk/internal/loader/ClassLoaders$PlatformClassLoader" &&
           classOf(loader).name != "jdk/internal/reflect/DelegatingClassLoader";
  });
  return user ? user->loader->guest() : nullptr;
}

Array* classContext(Thread& thread) {
  std::vector<Class*> classes;
  findCaller(thread, 0, [&](const Method& method) {
    if (!method.flags.isNative()) classes.push_back(method.holder);
    return false;
  });
  return newMirrorArray(thread, classes);
}

void fillElements(Thread& thread, const Handle& elements, Object& throwable) {
  fillStackTraceElements(thread, elements, Handle(thread, known::throwableBacktrace.get(&throwable)));
}

} // namespace

void addStackNatives(Natives& natives) {
  natives.of("java/lang/Throwable").add("fillInStackTrace", [](Thread& thread, const Handle& self) {
    fillInStackTrace(thread, self);
    return self.get();
  });
  natives.of("java/lang/NullPointerException").add<explainNullPointer>("getExtendedNPEMessage");
  natives.of("java/lang/StackTraceElement").add<fillElements>("initStackTraceElements");
  natives.of("jdk/internal/reflect/Reflection").add<callerClass>("getCallerClass");
  natives.of("jdk/internal/misc/VM").add<latestUserLoader>("latestUserDefinedLoader0");
  natives.of("java/lang/SecurityManager").add<classContext>("getClassContext");
}

} // namespace hunch::jdk
