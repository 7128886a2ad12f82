#pragma once

#include "jdk/Throwables.h"
#include "jdk/jni/LocalReferences.h"
#include "runtime/classes/KeptClasses.h"

#include <map>

namespace hunch::jdk {

/// A thread's whole stack, with the monitors that it holds.
struct LockedStack {
  struct Lock {
    Root object;
    int32_t depth; ///< Of the frame that has taken it, or -1 if native code has.
  };

  std::vector<StackTraceEntry> trace;
  std::vector<Lock> locks; ///< Innermost first. They include one that it has given up to wait.
};

/// Stops the world, to look at the platform threads. What it hands out as a Root, and the methods of its traces, stay
/// good after `resume`.
class StoppedThreads {
public:
  explicit StoppedThreads(Thread& caller);
  StoppedThreads(const StoppedThreads&) = delete;
  StoppedThreads& operator=(const StoppedThreads&) = delete;
  ~StoppedThreads();

  void resume();

  const std::vector<Thread*>& threads() const { return threads_; }
  Root keep(Object* object) { return locals_.add(object); }

  /// `held` are the locks of whoever runs on the stack, and `awaited` is one that it waits on, or null.
  LockedStack describe(runtime::Stack stack, std::vector<Object*> held, Object* awaited);
  /// Of the platform thread itself, or else of the virtual thread that is mounted on it.
  LockedStack describe(Thread& thread, bool isMounted = false);

  /// The monitor or synchronizer that a thread is held up by, or null.
  static Object* obstacleOf(const Thread& thread);
  /// Null if no platform thread or mounted virtual thread owns it.
  Thread* ownerOfObstacle(const Thread& waiter) const;
  /// The locks of java.util.concurrent that a thread owns. The first call searches the heap.
  const std::vector<Object*>& synchronizersOf(const Thread& thread);
  /// The cycles of threads that wait for one another's locks.
  std::vector<std::vector<Thread*>> findDeadlocks(bool countsSynchronizers) const;

private:
  Thread& caller_;
  jni::LocalReferences& locals_;
  const size_t mark_;
  bool isStopped_ = true;
  std::vector<Thread*> threads_;
  runtime::KeptClasses classes_;
  std::optional<std::map<const Object*, std::vector<Object*>>> synchronizers_; ///< By owner.
};

} // namespace hunch::jdk
