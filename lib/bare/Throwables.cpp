#include "bare/Throwables.h"

#include "bare/BarePlatform.h"
#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"
#include "runtime/frames/Backtrace.h"
#include "support/Flags.h"
#include "support/files/OutputFile.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace hunch::bare {

using namespace runtime;

namespace {

/// Ends the report of causes that form a cycle.
constexpr int kMaxCauses = 100;

std::string describeFrame(Method& method, uint32_t bci) {
  return bytecode::toStandardUtf8("\tat " + runtime::describeFrame({&method, bci}) + '\n');
}

std::vector<std::string> describeFrames(const BarePlatform& platform, const Object* throwable) {
  std::vector<std::string> lines;
  for (const StackTraceEntry& entry : platform.traceOf(throwable))
    lines.push_back(describeFrame(*entry.method, entry.bci));
  return lines;
}

Object* callGetter(Thread& thread, Object* throwable, std::string_view name, std::string_view descriptor) {
  Method* declared = BarePlatform::of(thread).throwableClass().findMethod(name, descriptor);
  return call(thread, *classOf(throwable).select(*declared), {throwable}).asObject();
}

} // namespace

void fillInStackTrace(Thread& thread, Object* throwable) {
  if (!thread.engine().flags().StackTraceInThrowable) return;
  const std::vector<StackTraceEntry> captured = captureStackTrace(thread);
  std::span<const StackTraceEntry> trace = captured;
  for (const std::string_view name : {"fillInStackTrace", "<init>"})
    while (!trace.empty() && trace[0].method->name == name && classOf(throwable).isSubtypeOf(*trace[0].method->holder))
      trace = trace.subspan(1);

  const Handle kept(thread, throwable);
  Object* backtrace = tryNewBacktrace(thread, trace);
  if (!backtrace) return throwOutOfMemory(thread);
  thread.engine().heap().storeReference(kept, BarePlatform::of(thread).throwableLayout().trace, backtrace);
}

void printStackTrace(Thread& thread, Object* throwable) {
  const BarePlatform& platform = BarePlatform::of(thread);
  Handle current(thread, throwable);
  std::vector<std::string> enclosing;
  for (int depth = 0; depth <= kMaxCauses; ++depth) {
    const Object* title = callGetter(thread, current, "toString", "()Ljava/lang/String;");
    if (thread.hasException()) return;
    std::string text = fmt::format("{}{}\n", depth == 0 ? "" : "Caused by: ", platform.textOf(title));

    std::vector<std::string> frames = describeFrames(platform, current);
    const size_t shared =
        std::mismatch(frames.rbegin(), frames.rend(), enclosing.rbegin(), enclosing.rend()).first - frames.rbegin();
    for (size_t i = 0; i < frames.size() - shared; ++i) text += frames[i];
    if (shared > 0) text += fmt::format("\t... {} more\n", shared);
    writeFully(STDERR_FILENO, text);
    enclosing = std::move(frames);

    Object* cause = callGetter(thread, current, "getCause", "()Ljava/lang/Throwable;");
    if (thread.hasException() || !cause || cause == current) return;
    current.set(cause);
  }
}

void reportUncaughtException(Thread& thread) {
  writeFully(STDERR_FILENO, "Exception in thread \"main\" ");
  const std::string name = classOf(thread.pendingException).externalName();
  printStackTrace(thread, thread.takeException());
  if (!thread.hasException()) return;
  const std::string second = classOf(thread.takeException()).externalName();
  writeFully(STDERR_FILENO, fmt::format("{} (describing it threw {})\n", name, second));
}

} // namespace hunch::bare
