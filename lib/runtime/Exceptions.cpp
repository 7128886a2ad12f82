#include "runtime/Exceptions.h"

#include "bytecode/ClassFile.h"
#include "heap/Heap.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/Objects.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Members.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"

#include <fmt/core.h>

namespace hunch::runtime {
namespace {

/// Building an exception runs guest code, which may throw another, and so on.
constexpr uint32_t kMaxThrowDepth = 16;
/// An emergency's trace comes from the heap's reserve, so it has a bound even where MaxJavaStackTraceDepth has none.
constexpr size_t kMostEmergencyFrames = size_t{1} << 18;
constexpr std::string_view kOutOfMemory = "java/lang/OutOfMemoryError";

const Class* findAncestor(const Class& type, std::string_view name) {
  const Class* ancestor = &type;
  while (ancestor && ancestor->name != name) ancestor = ancestor->super;
  return ancestor;
}

void construct(Thread& thread, const Handle& exception, const Handle& message, const Handle& cause) {
  const Class& type = classOf(exception);
  const auto tryConstructor = [&](std::string_view descriptor, std::initializer_list<Value> arguments) {
    Method* constructor = type.findMethod("<init>", descriptor);
    if (constructor) call(thread, *constructor, arguments);
    return constructor != nullptr;
  };
  if (cause) {
    if (tryConstructor("(Ljava/lang/String;Ljava/lang/Throwable;)V", {exception.get(), message.get(), cause.get()}))
      return;
    if (!message && tryConstructor("(Ljava/lang/Throwable;)V", {exception.get(), cause.get()})) return;
  }
  const bool constructed = (!message && tryConstructor("()V", {exception.get()})) ||
                           tryConstructor("(Ljava/lang/String;)V", {exception.get(), message.get()}) ||
                           tryConstructor("()V", {exception.get()});
  if (!constructed) return throwNew(thread, "java/lang/NoSuchMethodError", type.externalName() + ".<init>");
  if (!cause || thread.hasException()) return;
  if (Method* initCause = lookupMethod(type, "initCause", "(Ljava/lang/Throwable;)Ljava/lang/Throwable;"))
    call(thread, *initCause, {exception.get(), cause.get()});
}

void throwInstanceOf(Thread& thread, Class& type, const Handle& message, const Handle& cause) {
  const Handle exception(thread, newInstance(thread, type));
  if (exception) construct(thread, exception, message, cause);
  if (!thread.hasException()) thread.pendingException = exception;
}

Object* sharedOutOfMemoryError(Thread& thread) {
  const std::atomic_ref shared(*thread.engine().sharedOutOfMemoryError());
  if (!shared.load()) shared = thread.engine().platform().newEmergencyThrowable(thread, kOutOfMemory, kNoHeap, {});
  return shared;
}

void throwEmergency(Thread& thread, std::string_view className, std::string_view message) {
  Engine& engine = thread.engine();
  if (engine.heap().isOverdrawn()) {
    thread.pendingException = sharedOutOfMemoryError(thread);
    return;
  }
  std::vector<StackTraceEntry> trace;
  if (engine.flags().StackTraceInThrowable) trace = captureStackTrace(thread);
  if (trace.size() > kMostEmergencyFrames) trace.resize(kMostEmergencyFrames);
  thread.pendingException = engine.platform().newEmergencyThrowable(thread, className, message, trace);
  if (engine.heap().isOverdue()) thread.requestPoll();
}

/// May replace the pending exception.
bool catches(Thread& thread, Revision& from, uint32_t catchType) {
  const Class& thrown = classOf(thread.pendingException);
  if (const Class* known = peekClass(from, catchType)) return thrown.isSubtypeOf(*known);

  // Resolving may run a class loader, which cannot work with no stack or heap left. Names are enough for those errors,
  // since only the boot loader defines them.
  if (thrown.loader->isBoot() && hasExceptionOf(thread, "java/lang/VirtualMachineError")) {
    const Class* ancestor = findAncestor(thrown, from.file->pool.className(catchType));
    if (ancestor) from.resolved[catchType].store(const_cast<Class*>(ancestor), std::memory_order_release);
    return ancestor != nullptr;
  }

  const Handle exception(thread, thread.takeException());
  const Class* resolved = resolveClass(thread, from, catchType);
  if (!resolved) return false;
  thread.pendingException = exception;
  return thrown.isSubtypeOf(*resolved);
}

} // namespace

void throwNew(Thread& thread, std::string_view className, std::string_view message, Object* cause) {
  const Handle causeHandle(thread, cause);
  Handle text(thread, nullptr);
  thread.takeException();
  if (thread.throwDepth == kMaxThrowDepth) return throwStackOverflow(thread);
  ++thread.throwDepth;
  Engine& engine = thread.engine();
  Class* type = tryLoadClass(thread, engine.bootLoader(), className);
  if (!type && !thread.hasException())
    fatal(fmt::format("the platform has no class {}, to report: {}", className, message));
  if (type && !message.empty()) text.set(engine.platform().newString(thread, message));
  if (!thread.hasException()) throwInstanceOf(thread, *type, text, causeHandle);
  --thread.throwDepth;
}

void throwAgain(Thread& thread, Object* original) {
  Class& type = classOf(original);
  Method* getMessage = lookupMethod(type, "getMessage", "()Ljava/lang/String;");
  Method* getCause = lookupMethod(type, "getCause", "()Ljava/lang/Throwable;");
  if (!getMessage || !getCause || !type.loader->isBoot()) {
    thread.pendingException = original;
    return;
  }
  const Handle model(thread, original);
  const Handle message(thread, call(thread, *getMessage, {model.get()}).asObject());
  if (thread.hasException()) return;
  const Handle cause(thread, call(thread, *getCause, {model.get()}).asObject());
  if (!thread.hasException()) throwInstanceOf(thread, type, message, cause);
}

bool hasExceptionOf(const Thread& thread, std::string_view className) {
  if (!thread.hasException()) return false;
  const Class* ancestor = findAncestor(classOf(thread.pendingException), className);
  return ancestor && ancestor->loader->isBoot();
}

bool checkNativeStack(Thread& thread) {
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (here + (kStackReserve / 4) > thread.limitOfCurrentStack()) return true;
  throwStackOverflow(thread);
  return false;
}

std::string originsSuffix(const Class& first, const Class& second) {
  const std::string origins = first.engine->platform().describeOrigins(first, second);
  return origins.empty() ? origins : " (" + origins + ")";
}

std::string lineageSuffix(const Class& first, const Class* second) {
  Platform& platform = first.engine->platform();
  const std::string origin = platform.describeOriginWithParent(first);
  if (origin.empty()) return {};
  return " (" + origin + (second ? "; " + platform.describeOriginWithParent(*second) : "") + ")";
}

void throwNullPointer(Thread& thread) { throwNew(thread, "java/lang/NullPointerException"); }

void throwDivisionByZero(Thread& thread) { throwNew(thread, "java/lang/ArithmeticException", "/ by zero"); }

void throwIndexOutOfBounds(Thread& thread, int32_t index, int32_t length) {
  throwNew(thread, "java/lang/ArrayIndexOutOfBoundsException",
           fmt::format("Index {} out of bounds for length {}", index, length));
}

void throwNegativeArraySize(Thread& thread, int32_t length) {
  throwNew(thread, "java/lang/NegativeArraySizeException", std::to_string(length));
}

void throwClassCast(Thread& thread, const Class& actual, const Class& wanted) {
  throwNew(thread, "java/lang/ClassCastException",
           fmt::format("class {} cannot be cast to class {}{}", actual.externalName(), wanted.externalName(),
                       originsSuffix(actual, wanted)));
}

void throwArrayStore(Thread& thread, const Class& actual) {
  throwNew(thread, "java/lang/ArrayStoreException", actual.externalName());
}

void throwMissingInterface(Thread& thread, const Class& actual, const Class& interface) {
  throwNew(thread, "java/lang/IncompatibleClassChangeError",
           fmt::format("Class {} does not implement the requested interface {}", actual.externalName(),
                       interface.externalName()));
}

void throwStackOverflow(Thread& thread) { throwEmergency(thread, "java/lang/StackOverflowError", {}); }

void throwOutOfMemory(Thread& thread, std::string_view message) { throwEmergency(thread, kOutOfMemory, message); }

bool ensureMetadataRoom(Thread& thread, heap::LowMemoryLevel least) {
  if (heap::lowMemoryLevel() >= least) [[likely]]
    return true;
  throwOutOfMemory(thread, "Metaspace");
  return false;
}

void throwAccessFault(Thread& thread) {
  thread.hasFaultedAccess = 0;
  throwEmergency(thread, "java/lang/InternalError", "a fault occurred in an unsafe memory access operation");
}

void throwAbort(Thread& thread) { throwEmergency(thread, kAbortError, "interrupted by the host"); }

bool pollOrThrow(Thread& thread) {
  thread.poll();
  if (!thread.mustThrowAtPoll()) return true;
  thread.isAborted ? throwAbort(thread) : throwAccessFault(thread);
  return false;
}

int32_t findHandler(Thread& thread, Method& method, uint32_t bci) {
  if (!method.code() || thread.isAborted) return -1;
  for (const bytecode::ExceptionHandler& handler : method.code()->handlers)
    if (handler.covers(bci) && (handler.catchType == 0 || catches(thread, *method.revision, handler.catchType)))
      return static_cast<int32_t>(handler.handler);
  return -1;
}

} // namespace hunch::runtime
