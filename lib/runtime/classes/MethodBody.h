#pragma once

#include <atomic>
#include <string_view>
#include <vector>

namespace hunch::bytecode {
struct Code;
class MethodFlow;
} // namespace hunch::bytecode

namespace hunch::runtime {

class Method;

/// A method's bytecode, with what is derived from the bytecode alone. All versions of the method share it.
class MethodBody {
public:
  MethodBody(const Method& method, const bytecode::Code& code) : method(method), code(code) {}

  const Method& method;
  const bytecode::Code& code;

  /// The flow analysis, made at first use. It never touches the heap, so the collector may ask.
  const bytecode::MethodFlow& flow() const;
  /// Of a constructor: the names of the fields that it stores only in `this`, and at most once. Sorted, and made
  /// likewise.
  const std::vector<std::string_view>& fieldsStoredOnce() const;

private:
  mutable std::atomic<const std::vector<std::string_view>*> fieldsStoredOnce_ = nullptr;
  mutable std::atomic<const bytecode::MethodFlow*> flow_ = nullptr;
};

} // namespace hunch::runtime
