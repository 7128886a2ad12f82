#pragma once

#include "hunch/Value.h"

#include <stdexcept>

namespace hunch {

/// The base of all that the API throws. The engine is still usable afterwards.
class Exception : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A mistake of the host's: an unknown flag, ill-typed code, a limit exceeded, an argument of the wrong type.
class UsageError : public Exception {
public:
  using Exception::Exception;
};

/// One activation of a guest method, whichever tier ran it.
struct StackFrame {
  std::string className; ///< With dots.
  std::string method;
  std::string file; ///< Empty if unknown.
  int line = -1;    ///< -1 if unknown.
  int column = -1;  ///< Likewise.
};

/// The guest threw, and did not catch. what() is the class, the message and the trace.
class GuestException : public Exception {
public:
  GuestException(Ref object, std::string className, std::string message, std::vector<StackFrame> trace);
  // To move one is to copy it.
  GuestException(const GuestException&) = default;
  GuestException& operator=(const GuestException&) = default;

  const Ref& object() const { return details_->object; }
  /// With dots.
  const std::string& className() const { return details_->className; }
  const std::string& message() const { return details_->message; }
  /// Innermost first.
  const std::vector<StackFrame>& trace() const { return details_->trace; }

private:
  struct Details {
    Ref object;
    std::string className;
    std::string message;
    std::vector<StackFrame> trace;
  };
  std::shared_ptr<const Details> details_;
};

/// Engine::interrupt ended the call. The trace says where the guest was.
class Interrupted : public GuestException {
public:
  using GuestException::GuestException;
};

} // namespace hunch
