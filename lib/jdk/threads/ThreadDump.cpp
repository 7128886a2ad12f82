#include "jdk/threads/ThreadDump.h"

#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "runtime/threads/Threads.h"

#include <fmt/core.h>

namespace hunch::jdk {
namespace {

std::string_view describeStatus(runtime::ThreadStatus status) {
  using enum runtime::ThreadStatus;
  switch (status) {
  case Runnable: return "RUNNABLE";
  case Sleeping: return "TIMED_WAITING (sleeping)";
  case Waiting: return "WAITING (on object monitor)";
  case TimedWaiting: return "TIMED_WAITING (on object monitor)";
  case Parked: return "WAITING (parking)";
  case TimedParked: return "TIMED_WAITING (parking)";
  case Blocked: return "BLOCKED (on object monitor)";
  }
  return {};
}

std::string describeLock(std::string_view relation, const Object* object) {
  return fmt::format("\t- {} <{:#018x}> (a {})\n", relation, reinterpret_cast<uintptr_t>(object),
                     classOf(object).externalName());
}

std::string describeThread(Thread& thread) {
  const Object* guest = thread.guest->object;
  std::string text =
      fmt::format("\n\"{}\" #{}{} prio={}\n   java.lang.Thread.State: {}\n", textOf(known::threadName.get(guest)),
                  known::threadId.get(guest), known::threadIsDaemon.get(guest) ? " daemon" : "",
                  known::threadPriority.get(guest), describeStatus(thread.guest->status));
  for (const StackTraceEntry& entry : runtime::captureStackTrace(thread)) text += "\tat " + describeFrame(entry) + "\n";
  if (thread.guest->blockedOn)
    text += describeLock(thread.guest->status == runtime::ThreadStatus::Blocked ? "waiting to lock" : "waiting on",
                         thread.guest->blockedOn);
  if (const Object* blocker = known::threadParkBlocker.get(guest)) text += describeLock("parking to wait for", blocker);
  for (const Object* lock : thread.heldLocks) text += describeLock("locked", lock);
  return text;
}

} // namespace

std::string dumpThreads(Thread& thread) {
  std::string text = fmt::format("Full thread dump {}:\n", jvm().options.properties.at("java.vm.name"));
  thread.engine().threads().stopAll(thread);
  for (Thread* each : jvm().threads.list()) text += describeThread(*each);
  thread.engine().threads().resumeAll();
  return bytecode::toStandardUtf8(text);
}

} // namespace hunch::jdk
