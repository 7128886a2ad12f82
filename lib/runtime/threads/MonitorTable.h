#pragma once

#include "runtime/threads/Thread.h"

#include <list>
#include <mutex>
#include <unordered_map>

namespace hunch::heap {
class RootVisitor;
}

namespace hunch::runtime {

/// The queues of an object that some thread is blocked on. Who owns the lock is not here: see Monitors.cpp.
struct Monitor {
  /// A thread in one of the queues.
  struct Entry {
    enum class Place : uint8_t { Nowhere, Waiting, Entering };

    Thread* thread = nullptr;        ///< One that blocks, and has the entry on its stack.
    Object* virtualThread = nullptr; ///< Or else one that unmounts. A root while it is in a queue.
    Place place = Place::Nowhere;
    std::list<Entry*>::iterator amongWaiting;
  };

  bool hasContenders() const { return !entering.empty() || !enteringUnmounted.empty(); }
  std::list<Entry*>& enteringQueueOf(const Entry& entry) { return entry.thread ? entering : enteringUnmounted; }

  Object* object = nullptr;
  std::list<Entry*> entering;
  /// Apart, so that a release can wake one of each kind. A virtual thread alone might find every carrier blocked here.
  std::list<Entry*> enteringUnmounted;
  std::list<Entry*> waiting;
};

/// Finds monitors by the addresses of their objects, and rehashes after a collection. Keying by identity hash would
/// let contention change the hashes that a program sees.
///
/// Only a Running thread may take the mutex, and it reaches no safepoint while it holds it.
class MonitorTable {
public:
  std::mutex& mutex() { return mutex_; }

  /// These need the mutex.
  Monitor* find(Object* object);
  Monitor& inflate(Object* object);
  void deflateIfIdle(Monitor& monitor);
  size_t size() const { return monitors_.size(); }

  void visitRoots(heap::RootVisitor& visitor);

private:
  void rehashIfMoved();

  std::mutex mutex_;
  std::unordered_map<Object*, Monitor> monitors_;
  bool hasMoved_ = false;
};

} // namespace hunch::runtime
