// Closing memory that other threads may be using. The library marks the scope as closed, which each access tests with a
// plain load, and frees the memory when `closeScope0` returns. By then no thread may be between that test and its
// access, nor in a loop that has made the test once for all its iterations.
#include "bytecode/ClassFile.h"
#include "jdk/natives/Natives.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/frames/Locals.h"
#include "runtime/threads/Threads.h"

#include <set>
#include <thread>

namespace hunch::jdk {

namespace {

constexpr std::string_view kAccess = "jdk/internal/misc/ScopedMemoryAccess";

/// Such a method tests the scope that it is passed, and then makes the access.
bool isScoped(const Method* method) {
  return method && method->holder->name == kAccess &&
         method->revision->file->hasAnnotation(*method->info, "Ljdk/internal/misc/ScopedMemoryAccess$Scoped;");
}

bool isAccessing(Thread& thread, const Object* scope) {
  bool isFound = false;
  runtime::walkActivations(thread, [&](const runtime::StackTraceEntry& entry) {
    isFound = isScoped(entry.method);
    return !isFound;
  });
  if (!std::exchange(isFound, false)) return false;
  runtime::walkLocals(thread, [&](const runtime::Locals& frame) {
    isFound = isScoped(frame.at.method) && std::ranges::count(frame.objects, scope) != 0;
    return !isFound;
  });
  return isFound;
}

/// Only the innermost frame can have a stale test: the others wait in calls, after which they load it again.
void leaveHoistedTests(Thread& thread) {
  runtime::FrameWalker top(thread);
  if (!top.done() && top.code() &&
      std::ranges::any_of(top.code()->dependencies, isScoped, &runtime::Dependency::compiledMethod))
    top.redirectReturn();
}

// A thread that has once been seen outside an access of the scope can only fail the test from then on.
bool closeScope(Thread& thread, Object*, const Handle& scope) {
  runtime::Threads& threads = thread.engine().threads();
  std::optional<std::set<const Thread*>> suspects;
  while (true) {
    std::set<const Thread*> accessing;
    threads.stopAll(thread);
    threads.forEach([&](Thread& other) {
      if (&other == &thread || (suspects && !suspects->contains(&other))) return;
      leaveHoistedTests(other);
      if (isAccessing(other, scope)) accessing.insert(&other);
    });
    threads.resumeAll();
    if (accessing.empty()) return true;
    suspects = std::move(accessing);
    const runtime::StoppedScope stopped(thread);
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
}

} // namespace

void addScopeNatives(Natives& natives) { natives.of(kAccess).ignore("registerNatives").add<closeScope>("closeScope0"); }

} // namespace hunch::jdk
