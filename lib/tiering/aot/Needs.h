#pragma once

#include "tiering/aot/Script.h"

namespace hunch::tiering {

class ClassIndex;
struct Catalogue;

/// Finds out whether the run has come far enough for a script, which is much cheaper than to replay it and fail. A
/// script needs its classes, and then each answer of yes that is not about an object.
class Needs {
public:
  enum class Status : uint8_t { Met, NotYet, Never };

  explicit Needs(Script script) : script_(std::move(script)) {}

  /// Goes on from the first need that was not met last time, and resolves early what it can. `user` is the class of
  /// the method, which is running. Objects may move.
  Status check(runtime::Thread& thread, const ClassIndex& classes, runtime::Class& user);
  /// From now on, it also waits for the classes that only the profiles name. Returns whether there are any.
  bool demandEveryClass();

  /// Says in words which need was not met.
  std::string describe(const Catalogue& catalogue, const ClassIndex& classes, runtime::Class& user) const;

private:
  Script script_;
  size_t classesMet_ = 0;
  size_t answersMet_ = 0;
};

} // namespace hunch::tiering
