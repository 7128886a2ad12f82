// Everything that looks at the calling thread's stack: traces, callers and StackWalker.

#include "jdk/Throwables.h"
#include "jdk/Upcalls.h"
#include "jdk/classes/Reflection.h"
#include "jdk/invoke/MemberNames.h"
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
  const Handle keepsMethods(thread, known::throwableBacktrace.get(&throwable));
  int32_t index = 0;
  for (const StackTraceEntry& entry : recordedStackTrace(&throwable)) {
    if (index == elements.array()->length()) return;
    fillStackTraceElement(thread, Handle(thread, elements.array()->referenceAt(index++)), entry);
  }
}

void fillElementFromFrame(Thread& thread, const Handle& element, Object& frame) {
  const auto bci = static_cast<uint32_t>(known::frameBci.get(&frame));
  fillStackTraceElement(thread, element, {known::memberMethod.get(known::frameMember.get(&frame)), bci});
}

/// The frames that one StackWalker call has yet to hand out. The library holds its address as an "anchor".
struct Walk {
  static constexpr int64_t kClassesOnly = 0x2;
  static constexpr int64_t kFindsCaller = 0x4;
  static constexpr int64_t kShowsHidden = 0x20;
  static constexpr int64_t kWantsLocals = 0x100;

  std::vector<StackTraceEntry> frames;
  size_t next = 0;
};

/// Returns the index after the last one filled.
int32_t fetchFrames(Thread&, Object*, int64_t mode, Walk* walk, int32_t count, int32_t start, Array& buffer) {
  int32_t index = start;
  for (; index < std::min(start + count, buffer.length()) && walk->next < walk->frames.size(); ++index) {
    const StackTraceEntry& entry = walk->frames[walk->next++];
    if (mode & Walk::kClassesOnly) {
      storeElement(&buffer, index, entry.method->holder->mirror());
    } else {
      Object* frame = buffer.referenceAt(index);
      initializeMemberName(known::frameMember.get(frame), *entry.method);
      known::frameBci.set(frame, static_cast<int32_t>(entry.bci));
    }
  }
  return index;
}

Object* walkStack(Thread& thread, const Handle& walker, int64_t mode, int32_t skip, int32_t count, int32_t start,
                  const Handle& buffer) {
  if (mode & Walk::kWantsLocals) throwNew(thread, kUnsupportedOperation, "Hunch does not support LiveStackFrame");
  if (thread.hasException()) return nullptr;
  const bool showsHidden = (mode & Walk::kShowsHidden) && !(mode & Walk::kFindsCaller);
  Walk walk{.next = static_cast<size_t>(skip)};
  runtime::walkActivations(thread, [&](const StackTraceEntry& entry) {
    const std::string_view holder = entry.method->holder->name;
    const bool isWalker = walk.frames.empty() &&
                          (holder == "java/lang/StackWalker" || holder.starts_with("java/lang/StackStreamFactory$"));
    if (!isWalker && (showsHidden || !entry.method->isHidden)) walk.frames.push_back(entry);
    return true;
  });
  const int32_t end = fetchFrames(thread, walker, mode, &walk, count, start, *buffer.array());
  return callVirtual(thread, "doStackWalk", "(JIIII)Ljava/lang/Object;",
                     {walker, reinterpret_cast<int64_t>(&walk), skip, count, start, end})
      .asObject();
}

} // namespace

void addStackNatives(Natives& natives) {
  natives.of("java/lang/Throwable").add("fillInStackTrace", [](Thread& thread, const Handle& self) {
    fillInStackTrace(thread, self);
    return self.get();
  });
  natives.of("java/lang/NullPointerException").add<explainNullPointer>("getExtendedNPEMessage");
  natives.of("java/lang/StackTraceElement")
      .add<fillElements>("initStackTraceElements")
      .add<fillElementFromFrame>("initStackTraceElement");
  natives.of("java/lang/StackStreamFactory$AbstractStackWalker")
      .add<walkStack>("callStackWalk")
      .add<fetchFrames>("fetchStackFrames");
  natives.of("jdk/internal/reflect/Reflection").add<callerClass>("getCallerClass");
  natives.of("jdk/internal/misc/VM").add<latestUserLoader>("latestUserDefinedLoader0");
  natives.of("java/lang/SecurityManager").add<classContext>("getClassContext");
}

} // namespace hunch::jdk
