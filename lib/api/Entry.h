#pragma once

#include "api/Session.h"
#include "runtime/classes/KeptClasses.h"

namespace hunch::api {

/// The host's stay inside an engine: for its lifetime, the calling thread is the session's, and is Running.
///
/// Entries nest only through a host function. A function here that fails throws. Those that say so may collect, which
/// leaves raw values stale.
class Entry {
public:
  explicit Entry(std::shared_ptr<Session> session);
  explicit Entry(const std::weak_ptr<Session>& session);
  /// Enters the object's engine.
  explicit Entry(const Ref& object);
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry();

  /// The calling thread's latest that has not ended, or null.
  static const Entry* innermost();

  Session& session() const { return *session_; }
  runtime::Thread& thread() const { return session_->thread(); }
  runtime::Engine& engine() const { return thread().engine(); }

  /// Throws the pending exception, or what a leaf threw, to the host.
  void check() const {
    if (thread().hasException() || session_->leafFailure) rethrow();
  }

  /// These may collect. A class that is loaded stays alive for as long as the entry.
  runtime::Class& load(const Type& type) const;
  runtime::Class& initialize(runtime::Class& type) const;
  Ref newString(std::string_view text) const;

  Ref hold(runtime::Object* object) const { return session_->hold(object); }
  runtime::Object* objectOf(const Ref& ref) const { return session_->objectOf(ref); }

private:
  [[noreturn]] void rethrow() const;

  const std::shared_ptr<Session> session_;
  const Turn::Taken turn_;
  const Entry* const enclosing_;
  runtime::Thread* outer_;
  ptrdiff_t locksBefore_;
  mutable runtime::KeptClasses loaded_;
};

} // namespace hunch::api
