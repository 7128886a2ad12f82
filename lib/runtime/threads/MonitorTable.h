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
  /// A thread in one of the queues. It lives on that thread's stack.
  struct Entry {
    enum class Place : uint8_t { Nowhere, Waiting, Entering };

    Thread& thread;
    Place place = Place::Nowhere;
  };

  Object* object = nullptr;
  std::list<Entry*> entering;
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
