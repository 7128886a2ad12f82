#include "jdk/threads/ThreadDump.h"

#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/threads/StoppedThreads.h"
#include "runtime/coroutines/Coroutine.h"

#include <fmt/chrono.h>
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

/// The end of a thread's first line.
std::string_view describeActivity(runtime::ThreadStatus status) {
  using enum runtime::ThreadStatus;
  if (status == Runnable) return "runnable";
  if (status == Blocked) return "waiting for monitor entry";
  return status == Waiting || status == TimedWaiting ? "in Object.wait()" : "waiting on condition";
}

uintptr_t addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

std::string describeLock(std::string_view relation, const Object* object) {
  const std::string subject =
      &classOf(object) == jvm().classClass ? " for " + classOfMirror(object).externalName() : "";
  return fmt::format("\t- {}<{:#018x}> (a {}{})\n", relation, addressOf(object), classOf(object).externalName(),
                     subject);
}

std::string nameOf(const Thread& thread) { return textOf(known::threadName.get(thread.guest->object)); }

/// With the module, as in "java.lang.Thread.run(java.base@17.0.15/Thread.java:840)".
std::string describePlace(const StackTraceEntry& entry) {
  std::string text = describeFrame(entry);
  if (const Module& module = moduleOf(*entry.method->holder); module.isNamed())
    text.insert(text.rfind('(') + 1, module.name + (module.version.empty() ? "" : "@") + module.version + "/");
  return "\tat " + text + "\n";
}

std::string describeObstacle(const Thread& thread) {
  const Object* obstacle = StoppedThreads::obstacleOf(thread);
  if (!obstacle) return {};
  if (!thread.guest->blockedOn) return describeLock("parking to wait for  ", obstacle);
  return describeLock(thread.guest->status == runtime::ThreadStatus::Blocked ? "waiting to lock " : "waiting on ",
                      obstacle);
}

std::string describeStack(const LockedStack& stack, const std::string& obstacle) {
  std::string text;
  auto lock = stack.locks.begin();
  for (int32_t depth = 0; const StackTraceEntry& entry : stack.trace) {
    text += describePlace(entry) + (depth == 0 ? obstacle : "");
    for (; lock != stack.locks.end() && lock->depth == depth; ++lock) text += describeLock("locked ", *lock->object);
    ++depth;
  }
  for (; lock != stack.locks.end(); ++lock) text += describeLock("locked ", *lock->object);
  return text;
}

std::string describeFrames(StoppedThreads& world, Thread& thread) {
  if (!runtime::runsVirtualThread(thread)) return describeStack(world.describe(thread), describeObstacle(thread));
  return fmt::format("{}   Mounted virtual thread #{}\n{}", describeStack(world.describe(thread), ""),
                     known::threadId.get(thread.guest->current),
                     describeStack(world.describe(thread, true), describeObstacle(thread)));
}

std::string describeThread(StoppedThreads& world, Thread& thread, bool listsSynchronizers) {
  Object* guest = thread.guest->object;
  const Object* part = library().platformPartOf(guest);
  std::string text = fmt::format(
      "\n\"{}\" #{}{} prio={} os_prio=0 tid={:#018x} nid={:#x} {}\n   java.lang.Thread.State: {}\n{}", nameOf(thread),
      known::threadId.get(guest), known::threadIsDaemon.get(part) ? " daemon" : "", known::threadPriority.get(part),
      addressOf(&thread), javaThreadOf(thread).nativeId, describeActivity(thread.guest->status),
      describeStatus(thread.guest->status), describeFrames(world, thread));
  if (!listsSynchronizers) return text;
  text += "\n   Locked ownable synchronizers:\n";
  for (const Object* synchronizer : world.synchronizersOf(thread)) text += describeLock("", synchronizer);
  return world.synchronizersOf(thread).empty() ? text + "\t- None\n" : text;
}

std::string describeDeadlock(StoppedThreads& world, const std::vector<Thread*>& cycle) {
  std::string text = "\nFound one Java-level deadlock:\n=============================\n";
  for (const Thread* thread : cycle) {
    const Object* obstacle = StoppedThreads::obstacleOf(*thread);
    text += fmt::format("\"{}\":\n  waiting {} {:#018x} (a {}),\n  which is held by \"{}\"\n\n", nameOf(*thread),
                        thread->guest->blockedOn ? "to lock monitor" : "for ownable synchronizer", addressOf(obstacle),
                        classOf(obstacle).externalName(), nameOf(*world.ownerOfObstacle(*thread)));
  }
  text += "Java stack information for the threads listed above:\n===================================================\n";
  for (Thread* thread : cycle) text += fmt::format("\"{}\":\n{}", nameOf(*thread), describeFrames(world, *thread));
  return text;
}

} // namespace

std::string dumpThreads(Thread& thread, bool listsSynchronizers) {
  const auto& properties = jvm().options.properties;
  std::string text =
      fmt::format("{:%F %T}\nFull thread dump {} ({} {}):\n", fmt::localtime(std::time(nullptr)),
                  properties.at("java.vm.name"), properties.at("java.vm.version"), properties.at("java.vm.info"));
  StoppedThreads world(thread);
  for (Thread* each : world.threads()) text += describeThread(world, *each, listsSynchronizers);
  const std::vector<std::vector<Thread*>> deadlocks = world.findDeadlocks(true);
  for (const std::vector<Thread*>& cycle : deadlocks) text += describeDeadlock(world, cycle);
  if (!deadlocks.empty())
    text += fmt::format("\nFound {} deadlock{}.\n", deadlocks.size(), deadlocks.size() > 1 ? "s" : "");
  return bytecode::toStandardUtf8(text);
}

} // namespace hunch::jdk
