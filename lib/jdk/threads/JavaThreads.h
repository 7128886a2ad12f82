#pragma once

#include "jdk/Guest.h"
#include "jdk/jni/LocalReferences.h"

#include <condition_variable>
#include <functional>
#include <jni.h>
#include <list>
#include <map>
#include <mutex>
#include <unistd.h>

namespace hunch::jdk {

/// What this platform keeps for a thread, which native code sees as its JNIEnv. Thread::platformData points at it.
struct JavaThread : JNIEnv, runtime::PlatformData {
  explicit JavaThread(Thread& thread);

  Thread& thread;
  pthread_t nativeThread = pthread_self();

  jni::LocalReferences locals;
  /// A root: the exception that native code sees pending. It waits here so that JNI functions can run guest code.
  Object* nativeException = nullptr;
  /// What each JVMTI environment has stored for the thread.
  std::map<const void*, const void*> agentStorage;
  pid_t nativeId = gettid();
  bool isDaemon = true;
  std::list<JavaThread>::iterator placeInList;
};

inline JavaThread& javaThreadOf(const Thread& thread) { return *static_cast<JavaThread*>(thread.platformData); }

/// The threads that have a java.lang.Thread, from start to end.
class JavaThreads {
public:
  /// Readies an attached thread for JNI and guest code, before it has a guest object.
  void adopt(Thread& thread);
  /// Creates the guest object of an adopted thread. A null name is made up.
  void createGuest(Thread& thread, const Handle& group, const Handle& name, bool isDaemon);
  /// Reports a pending exception as uncaught, ends the guest thread and undoes adopt.
  void retire(Thread& thread);

  /// Thread.start: returns once the new thread is alive. It runs `body`, or else the guest's `run`.
  void start(Thread& parent, const Handle& guest, const std::function<void(Thread&)>& body = {});

  /// Starts a daemon of the VM's own, in the system group. It inherits nothing from its parent.
  void startService(Thread& parent, std::string_view name, const std::function<void(Thread&)>& body);

  /// Waits until the caller is the last thread that is not a daemon.
  void awaitOthers(Thread& thread);

  /// The threads that are alive. The caller is Running, and the result holds until its next safepoint.
  std::vector<Thread*> list();
  Array* newGuestArray(Thread& thread);

  struct Counts {
    int64_t started = 0;
    int32_t live = 0;
    int32_t daemons = 0;
    int32_t peak = 0;
  };
  Counts counts();
  void resetPeak();
  /// Fails if the thread has ended meanwhile.
  bool findCpuClock(const Thread& thread, clockid_t& clock);

  void visitRoots(heap::RootVisitor& visitor);

private:
  void bind(Thread& thread, Object* guest, bool isDaemon);

  std::mutex mutex_;
  std::condition_variable threadEnded_;
  std::list<JavaThread> threads_;
  Counts counts_;
};

/// Copies Thread::status into the guest object.
void publishStatus(Thread& thread);

} // namespace hunch::jdk
