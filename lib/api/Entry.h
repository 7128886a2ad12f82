#pragma once

#include "api/Session.h"

namespace hunch::api {

/// The host's stay inside an engine: for its lifetime, the calling thread is the session's, and is Running.
///
/// A function here that fails throws. Those that say so may collect, which leaves raw values stale.
class Entry {
public:
  explicit Entry(std::shared_ptr<Session> session);
  explicit Entry(const std::weak_ptr<Session>& session);
  /// Enters the object's engine.
  explicit Entry(const Ref& object);
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry();

  Session& session() const { return *session_; }
  runtime::Thread& thread() const { return session_->thread(); }
  runtime::Engine& engine() const { return thread().engine(); }

  /// Throws the pending exception, if any, to the host.
  void check() const {
    if (thread().hasException()) rethrow();
  }

  /// These may collect.
  runtime::Class& load(const Type& type) const;
  runtime::Class& initialize(runtime::Class& type) const;
  Ref newString(std::string_view text) const;

  Ref hold(runtime::Object* object) const { return session_->hold(object); }
  runtime::Object* objectOf(const Ref& ref) const { return session_->objectOf(ref); }

private:
  [[noreturn]] void rethrow() const;

  const std::shared_ptr<Session> session_;
  const std::lock_guard<std::recursive_mutex> turn_;
  runtime::Thread* outer_;
  ptrdiff_t locksBefore_;
};

} // namespace hunch::api
