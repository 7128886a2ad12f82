#pragma once

#include "ir/Op.h"
#include "runtime/Resolution.h"
#include "runtime/SlowPaths.h"

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>

namespace hunch::optimizer {

/// What the compiler puts in place of a call of a library method.
struct Intrinsic {
  enum class Kind : uint8_t {
    Math,          ///< `function` of the arguments.
    Bitcast,       ///< The bits of the argument.
    GetClass,      ///< The receiver's mirror.
    IdentityHash,  ///< Of the first argument.
    ArrayCopy,     ///< As runtime::copyArray; the method itself is called to throw.
    CurrentThread, ///< Thread::guestThread.
    Load,          ///< (receiver, object or null, offset)
    Store,         ///< (receiver, object or null, offset, value)
    Exchange,      ///< (receiver, object or null, offset, expected, new): whether it swapped, or the value found.
    Allocate,      ///< (receiver, mirror): an instance on which no constructor has run.
    Fence,         ///< Orders stores before loads only if `isVolatile`.
    Leaf,          ///< `slowPath`, with the same arguments.
    Opaque,        ///< Always a real call.
  };

  Kind kind;
  ir::MathFunction function = {};
  bool isVolatile = false;
  const runtime::SlowPath* slowPath = nullptr;
};

/// A platform's knowledge of its own library.
class Intrinsics {
public:
  /// The class is one of the boot loader.
  void add(std::string_view className, std::string_view name, std::string_view descriptor, Intrinsic intrinsic);
  const Intrinsic* find(const runtime::Method& method) const;

  /// Says what a forwarding method calls when its first and last arguments are these objects, either of which is null
  /// if it is not a constant. The thread is Running; this must not collect.
  std::function<std::optional<runtime::ResolvedCall>(const runtime::Method& forwarder, runtime::Object* first,
                                                     runtime::Object* last)>
      foldForwarder;

  /// The class that a mirror stands for, under the same terms. Needed by Kind::Allocate.
  runtime::Class& (*classOfMirror)(const runtime::Object* mirror) = nullptr;

private:
  std::unordered_map<std::string, Intrinsic> table_;
};

/// Adds what every platform's root classes have in common: Object, System, Math and the bits of numbers.
void addRootClassIntrinsics(Intrinsics& intrinsics);

} // namespace hunch::optimizer
