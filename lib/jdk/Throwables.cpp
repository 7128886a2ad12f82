#include "jdk/Throwables.h"

#include "bytecode/ClassFile.h"
#include "jdk/Jvm.h"
#include "jdk/classes/Loading.h"
#include "runtime/Executor.h"
#include "runtime/NullPointerMessage.h"
#include "runtime/classes/Classes.h"
#include "runtime/frames/Backtrace.h"

#include <algorithm>
#include <fmt/core.h>
#include <llvm/ADT/SmallVector.h>

namespace hunch::jdk {
namespace {

constexpr int kMaxCauses = 8;

void setBacktrace(Object* throwable, Object* backtrace, size_t depth) {
  known::throwableBacktrace.set(throwable, backtrace);
  known::throwableDepth.set(throwable, static_cast<int32_t>(depth));
}

} // namespace

void fillInStackTrace(Thread& thread, const Handle& throwable) {
  if (!thread.engine().flags().StackTraceInThrowable) return;
  const Class& type = classOf(throwable);
  const auto limit = static_cast<size_t>(thread.engine().flags().MaxJavaStackTraceDepth);
  llvm::SmallVector<StackTraceEntry, 128> trace;
  bool startsHidden = false;
  runtime::walkActivations(thread, [&](const StackTraceEntry& entry) {
    const Method& method = *entry.method;
    const bool isConstructing = trace.empty() && (method.name == "fillInStackTrace" || method.isConstructor()) &&
                                type.isSubtypeOf(*method.holder);
    if (isConstructing) return true;
    if (runtime::isShown(method))
      trace.push_back(entry);
    else
      startsHidden |= trace.empty();
    return limit == 0 || trace.size() < limit;
  });
  // With no room for its trace, the exception is still better than an OutOfMemoryError.
  if (Object* backtrace = runtime::tryNewBacktrace(thread, trace, startsHidden))
    setBacktrace(throwable, backtrace, trace.size());
}

std::vector<StackTraceEntry> recordedStackTrace(const Object* throwable) {
  return runtime::readBacktrace(known::throwableBacktrace.get(throwable));
}

// The library makes its StackTraceElements, which have only names, and then needs the backtrace no more.
void detachTraces(Thread& thread, Object* throwable) {
  const Class& throwableClass = *runtime::findLoadedClass(thread.engine().bootLoader(), "java/lang/Throwable");
  Handle current(thread, throwable);
  for (int causes = 0; current && causes < kMaxCauses; ++causes, current.set(known::throwableCause.get(current))) {
    const Object* backtrace = known::throwableBacktrace.get(current);
    if (!backtrace || !runtime::keepsClassesAlive(*backtrace)) continue;
    runtime::call(thread, *throwableClass.findMethod("getOurStackTrace", "()[Ljava/lang/StackTraceElement;"),
                  {current.get()});
    if (!thread.takeException()) setBacktrace(current, nullptr, 0);
  }
}

Object* newEmergencyThrowable(Thread& thread, std::string_view className, std::string_view message,
                              std::span<const StackTraceEntry> trace) {
  const runtime::Engine& engine = thread.engine();
  const Class* type = runtime::findLoadedClass(engine.bootLoader(), className);
  if (!type) fatal(fmt::format("{} before the class library could start: {}", className, message));
  const Class& throwableClass = *runtime::findLoadedClass(engine.bootLoader(), "java/lang/Throwable");

  Object* throwable = engine.heap().allocateWithoutCollecting(thread.buffer, *type);
  if (!message.empty()) known::throwableMessage.set(throwable, newStringWithoutCollecting(thread, message));
  known::throwableCause.set(throwable, throwable);
  known::throwableStackTrace.set(throwable, staticField<Object*>(throwableClass, "UNASSIGNED_STACK"));
  known::throwableSuppressed.set(throwable, staticField<Object*>(throwableClass, "SUPPRESSED_SENTINEL"));
  setBacktrace(throwable, runtime::newBacktraceWithoutCollecting(thread, trace), trace.size());
  return throwable;
}

Object* summarizeInitializationFailure(Thread& thread, Object* thrown) {
  if (!thread.guest->object || !known::threadName.get(thread.guest->object)) return nullptr;
  const Handle original(thread, thrown);
  const Object* detail = known::throwableMessage.get(thrown);
  const Handle message(
      thread, newString(thread, fmt::format("Exception {}{} [in thread \"{}\"]", classOf(thrown).externalName(),
                                            detail ? ": " + textOf(detail) : "",
                                            textOf(known::threadName.get(thread.guest->object)))));
  Object* summary = construct(thread, "java/lang/ExceptionInInitializerError", "(Ljava/lang/String;)V", {message});
  if (thread.takeException()) return nullptr;
  known::throwableBacktrace.set(summary, known::throwableBacktrace.get(original));
  known::throwableDepth.set(summary, known::throwableDepth.get(original));
  return summary;
}

Object* explainNullPointer(Thread& thread, Object* exception) {
  if (!thread.engine().flags().ShowCodeDetailsInExceptionMessages) return nullptr;
  const std::vector<StackTraceEntry> trace = recordedStackTrace(exception);
  if (trace.empty() || runtime::startsBelowHiddenFrame(*known::throwableBacktrace.get(exception))) return nullptr;
  const StackTraceEntry& top = trace.front();
  return top.method->code() ? newStringOrNull(thread, runtime::describeNullPointer(*top.method, top.bci)) : nullptr;
}

int32_t lineOf(const StackTraceEntry& entry) {
  if (entry.method->flags.isNative()) return -2;
  return entry.method->code() ? entry.method->code()->lineAt(entry.bci) : -1;
}

void fillStackTraceElement(Thread& thread, const Handle& element, const StackTraceEntry& entry) {
  const Class& holder = *entry.method->holder;
  const auto setText = [&](const ReferenceField& field, std::string_view text) {
    Object* string = text.empty() ? nullptr : newInternedString(thread, text);
    field.set(element, string);
  };
  Object* className = nameOfClass(thread, holder);
  known::elementClassName.set(element, className);
  known::elementMirror.set(element, holder.mirror());
  if (const Object* loader = holder.loader->guest())
    known::elementLoaderName.set(element, known::loaderName.get(loader));
  known::elementLine.set(element, lineOf(entry));
  setText(known::elementMethodName, entry.method->name);
  setText(known::elementFileName, entry.method->revision->file->sourceFile);
  setText(known::elementModuleName, moduleOf(holder).name);
  setText(known::elementModuleVersion, moduleOf(holder).version);
}

void fillStackTraceElements(Thread& thread, const Handle& elements, const Handle& backtrace) {
  int32_t index = 0;
  for (const StackTraceEntry& entry : runtime::readBacktrace(backtrace)) {
    if (index == elements.array()->length()) return;
    fillStackTraceElement(thread, Handle(thread, elements.array()->referenceAt(index++)), entry);
  }
}

Array* newStackTraceElements(Thread& thread, std::span<const StackTraceEntry> trace) {
  constexpr std::string_view kElement = "java/lang/StackTraceElement";
  return mapToArray(thread, kElement, trace, [&](const StackTraceEntry& entry) {
    const Handle element(thread, allocate(thread, kElement));
    if (element) fillStackTraceElement(thread, element, entry);
    return element.get();
  });
}

std::string describeThrowable(const Object* throwable) {
  std::string text;
  for (int causes = 0; causes < kMaxCauses; ++causes) {
    text += classOf(throwable).externalName();
    if (const Object* message = known::throwableMessage.get(throwable)) text += ": " + textOf(message);
    for (const StackTraceEntry& entry : recordedStackTrace(throwable)) text += "\n\tat " + describeFrame(entry);
    const Object* cause = known::throwableCause.get(throwable);
    if (!cause || cause == throwable) break;
    text += "\nCaused by: ";
    throwable = cause;
  }
  return bytecode::toStandardUtf8(text);
}

} // namespace hunch::jdk
