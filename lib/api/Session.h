#pragma once

#include "api/Cleanups.h"
#include "api/Turn.h"
#include "hunch/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/threads/Thread.h"
#include <functional>
#include <mutex>

namespace hunch::tiering {
class Tiers;
}

namespace hunch::api {

/// What is behind an Engine: a VM on either platform, and the one guest thread that the host's threads take turns to
/// be.
class Session : public std::enable_shared_from_this<Session> {
public:
  static std::shared_ptr<Session> start(const EngineOptions& options);
  explicit Session(const EngineOptions& options) : turn_(options.longestHostWait) {}
  virtual ~Session() = default;

  virtual tiering::Tiers& tiers() = 0;
  Turn& turn() { return turn_; }
  Cleanups& cleanups() { return cleanups_; }
  runtime::Thread& thread() const { return *thread_; }
  /// Where the host's classes go, and where its names are looked up.
  runtime::ClassLoader& loader() const { return *loader_; }
  /// These two fail with an exception pending. The loader is a mortal one, for a unit.
  virtual runtime::Class* defineClass(runtime::ClassLoader& loader, std::string_view name,
                                      std::vector<uint8_t> bytes) = 0;
  virtual runtime::ClassLoader* newLoader() = 0;

  /// Leaves work to the host's next call, which does it before it enters the engine. Any thread may call it.
  void defer(std::function<void()> work);

  /// Whether the platform has a class of this name, which it may not have loaded.
  virtual bool reserves(std::string_view name) const { return false; }
  /// Whether the host must be kept from the class's private members.
  virtual bool guardsSecretsOf(const runtime::Class& type) const { return false; }

  /// The caller of these two is Running. An object of another engine throws.
  Ref hold(runtime::Object* object);
  runtime::Object* objectOf(const Ref& ref) const;
  bool owns(const Ref& ref) const;
  /// Throws for null.
  static const std::weak_ptr<Session>& of(const Ref& ref);

  /// What a host function threw last, and the guest exception that stands for it.
  std::exception_ptr hostFailure;
  Ref hostFailureInGuest;
  /// What a leaf threw. The guest is being interrupted, and the host gets this in the end.
  std::exception_ptr leafFailure;

protected:
  /// Finishes the start, on the thread that has booted the platform, and puts that down.
  void adopt(runtime::Thread& thread, runtime::ClassLoader& loader, runtime::Thread* outer);
  /// Picks the thread up for the last time.
  void reclaim();

private:
  friend class Entry;

  void runDeferred();

  runtime::Thread* thread_ = nullptr;
  runtime::ClassLoader* loader_ = nullptr;
  Turn turn_;
  Cleanups cleanups_;
  size_t depth_ = 0;

  std::mutex deferredLock_;
  std::vector<std::function<void()>> deferred_;
  std::atomic<bool> hasDeferred_ = false;
};

/// What a Ref points to.
struct KeptObject {
  KeptObject(Session& owner, runtime::Root slot) : session(owner.weak_from_this()), owner(&owner), slot(slot) {}
  KeptObject(const KeptObject&) = delete;
  KeptObject& operator=(const KeptObject&) = delete;
  ~KeptObject();

  const std::weak_ptr<Session> session;
  const Session* const owner; ///< The same, to compare with no need of a lock.
  runtime::Root const slot;
};

} // namespace hunch::api
