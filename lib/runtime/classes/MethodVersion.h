#pragma once

#include "runtime/classes/MethodBody.h"

#include <atomic>
#include <cstdint>

namespace hunch::heap {
class MetadataArena;
}
namespace hunch::profile {
class MethodProfile;
}

namespace hunch::runtime {

class MetadataOwner;
struct CompiledCode;
struct Position;

/// One way of running a method: a profile, and the code that was made from it. Calls, frames and compilations all
/// belong to a version.
///
/// Every method has a main version. One whose callers pass it different classes may also have a version for each hot
/// call: see profile/Contexts.h. The program never sees the difference.
///
/// It lives below 2 GiB and never moves. Generated code reads the leading fields.
class MethodVersion {
public:
  explicit MethodVersion(Method& method) : method(&method) {}

  /// Takes arguments in registers: compiled code, or the adapter to the interpreter.
  std::atomic<const void*> compiledEntry = nullptr;
  /// Takes arguments in slots: the interpreter, or the adapter to compiled code.
  std::atomic<const void*> interpretedEntry = nullptr;
  /// Where a new interpreter frame starts.
  std::atomic<const Position*> interpreterStart = nullptr;
  /// Null until it has run.
  std::atomic<profile::MethodProfile*> profile = nullptr;

  Method* const method;
  /// Null for native, abstract and forwarding methods.
  const MethodBody* body = nullptr;

  /// The code that takes calls. It may be freed at any safepoint after it is replaced, as may the next.
  std::atomic<CompiledCode*> compiledCode = nullptr;
  /// The code of tier 1, 2 or 3 that the interpreter enters at loop heads.
  std::atomic<CompiledCode*> baselineCode = nullptr;

  /// Whose memory it is in. A version for a call is in its caller's.
  MetadataOwner* owner = nullptr;

  /// Of any but the main version: the call that it was made for.
  MethodVersion* caller = nullptr;
  uint32_t callerBci = 0;

  uint32_t interpreterFrameBytes = 0;
  /// The size of the tier-4 code that takes calls, or 0.
  std::atomic<uint32_t> optimizedCodeBytes = 0;

  bool isMain() const { return caller == nullptr; }
  /// It must have a body.
  const bytecode::Code& code() const { return body->code; }
  /// Where its profile and its cells are allocated.
  heap::MetadataArena& metadata() const;
  /// Whether its method is being unloaded, or one of the callers that it was made for. See Class::isDying.
  bool isDying() const;
};

} // namespace hunch::runtime
