#pragma once

#include "runtime/threads/Thread.h"

#include <functional>
#include <memory>
#include <mutex>

namespace hunch::runtime {

/// The threads of one engine, and the safepoints that stop them.
class Threads {
public:
  explicit Threads(Engine& engine);
  ~Threads();

  /// Attaches the calling native thread, in the Running state: points `gs` at it, sets guardCountdown to
  /// -XX:FailGuardsEvery, and gives guest frames `stackBytes` of its stack (0 follows -Xss) or what there is.
  /// With -XX:+DeepRecursion they get a SpareStack instead.
  Thread& attach(size_t stackBytes = 0);
  /// Moves the guest frames of the calling thread, which has none yet, to a SpareStack if its own stack is smaller than
  /// -Xss needs. The JDK's launcher makes the main thread's exactly as large as that option says.
  static void widenStack(Thread& thread);
  /// Detaches the calling thread, which is Running.
  void detach(Thread& thread);

  /// Leaves the calling thread attached, but stopped and free for any native thread to pick up. The caller becomes
  /// `outer` again, which may be null.
  static void putDown(Thread& thread, Thread* outer);
  /// Makes the caller `thread`, Running, and returns what it was before. Guest frames get `stackBytes` from here down;
  /// 0 means that the thread has frames on this stack already.
  static Thread* pickUp(Thread& thread, size_t stackBytes);

  /// Runs `body` on a new attached thread, with `stackBytes` for guest frames (0 follows -Xss) and the reserve besides.
  /// Returns false if the system refuses a thread. The destructor waits for these threads.
  bool start(size_t stackBytes, std::function<void(Thread&)> body);

  /// Waits for every thread that start() made. The caller is not Running.
  void joinAll();

  /// Returns once all threads but the caller, which is Running, are stopped. See heap::World::stopWorld.
  void stopAll(Thread& caller);
  /// The same, for a caller that is stopped or not attached.
  void stopAll();
  void resumeAll();

  /// Call it between stopAll and resumeAll.
  void forEach(const std::function<void(Thread&)>& visit);

  /// A different number each time, to seed a thread's identity hashes.
  uint64_t nextHashSeed();

private:
  friend class Thread;
  struct State;
  std::unique_ptr<State> state_;
};

/// Locks a mutex that may be held across a safepoint. The Running thread counts as stopped while it waits, so objects
/// may move.
std::unique_lock<std::mutex> lockWhileStopped(Thread& thread, std::mutex& mutex);

} // namespace hunch::runtime
