#pragma once

#include "codegen/Vocabulary.h"
#include "heap/metadata/LowMemory.h"
#include "runtime/MathFunction.h"
#include "runtime/linking/Resolution.h"

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

namespace hunch::codegen {

/// What a compiler puts in place of a call of a library method.
struct Intrinsic {
  enum class Kind : uint8_t {
    Math,          ///< `function` of the arguments.
    Exact,         ///< A sum, difference or product. The method is called if `function` says that it overflows.
    Bitcast,       ///< The bits of the argument.
    FirstArgument, ///< The method only counts what passes through it. The baseline compiler leaves it so.
    GetClass,      ///< The receiver's mirror.
    IdentityHash,  ///< Of the first argument.
    Attempt,       ///< `slowPath`, a leaf with the same arguments. If it gives zero or null, the method is called
                   ///< after all. The method has no result, or an int or a reference that the leaf gives.
    CopyArray,     ///< As Attempt, unless the classes of the arrays are known.
    CallerClass,   ///< Of the method that calls this one, if it is inlined.
    Clone,         ///< Of the receiver.
    Box,           ///< `valueOf` of a class with a BoxCache.
    IsInstance,    ///< (mirror, object). As Leaf, unless the mirror is a constant.
    NewArray,      ///< (mirror of the component, length). As Attempt, unless the mirror is a constant.
    CurrentThread, ///< GuestThread::current.
    ArrayLength,   ///< Of the argument, if that is an array.
    Load,          ///< (receiver, object or null, offset)
    Store,         ///< (receiver, object or null, offset, value)
    WideChar,      ///< (bytes, index), and a char to store if any: an access to a pair of bytes, which is in range.
    Exchange,      ///< (receiver, object or null, offset, expected, new): whether it swapped, or the value found.
    Allocate,      ///< (receiver, mirror): an instance on which no constructor has run. As Attempt, unless the
                   ///< mirror is a constant.
    Fence,         ///< Orders stores before loads only if `isVolatile`.
    Leaf,          ///< `slowPath`, with the same arguments.
    Prelude,       ///< `slowPath`, a leaf with the argument after the receiver, and then the method. Only at tier 4.
    Power,         ///< As Leaf, unless the exponent is the constant 2.
    Referent,      ///< The receiver's, read anew each time: the collector may clear it at any poll.
    RefersTo,      ///< Whether that is the argument. The baseline compiler treats it as Leaf.
    KeepAlive,     ///< The argument is reachable until here.
    Construct,     ///< Object's constructor: nothing, unless the receiver's class has a finalizer.
  };

  /// With a base object, a raw access at this offset or beyond is to a static field, and the offset is its address.
  static constexpr int64_t kLowestStaticOffset = heap::kLowMemoryStart;

  Kind kind;
  runtime::MathFunction function = {};
  bool isVolatile = false;
  /// Of a Store that is not volatile: earlier accesses stay ahead of it.
  bool releases = false;
  /// Of a Leaf: the method is called if an argument is null.
  bool refusesNull = false;
  /// The receiver is not passed to `slowPath`.
  bool ignoresReceiver = false;
  /// Nor is the last argument, since a leaf takes only six. The baseline compiler then calls the method.
  bool ignoresLast = false;
  const SlowPath* slowPath = nullptr;

  /// Whether its bytecode would be wrong if it were inlined.
  bool forbidsInlining() const { return kind == Kind::Referent || kind == Kind::KeepAlive; }
  /// Whether it applies even under -XX:-UseIntrinsics.
  bool isRequired() const { return forbidsInlining() || kind == Kind::Construct; }
};

/// A platform's knowledge of its own library.
class Intrinsics {
public:
  /// The class is one of the boot loader.
  void add(std::string_view className, std::string_view name, std::string_view descriptor, Intrinsic intrinsic);
  /// For a native method of any loader, at any time.
  void add(const Method& native, Intrinsic intrinsic);
  const Intrinsic* find(const Method& method) const;

  void forgetDyingClasses();

  /// Says what a forwarding method calls when its first and last arguments are these objects, either of which is null
  /// if it is not a constant. The thread is Running; this must not collect.
  std::function<std::optional<runtime::ResolvedCall>(const Method& forwarder, Object* first, Object* last)>
      foldForwarder;

  /// The class that a mirror stands for, under the same terms. Needed by the kinds that take one.
  Class& (*classOfMirror)(const Object* mirror) = nullptr;
  /// Whether CallerClass looks past this method's frames.
  bool (*isPlumbing)(const Method& method) = nullptr;
  /// An assumption that this field of this object keeps the value that is read next, or null. Under the same terms.
  const runtime::Assumption* (*watchField)(Thread& thread, const Field& field, Object* holder) = nullptr;

private:
  struct Entry {
    std::string className;
    std::string name;
    std::string descriptor;
    Intrinsic intrinsic;
  };

  /// By the hash of the name, so that a lookup builds no string.
  std::unordered_multimap<size_t, Entry> table_;
  mutable std::mutex mutex_; ///< For the next.
  std::unordered_map<const Method*, Intrinsic> natives_;
};

/// Adds what every platform's root classes have in common: Object, System, Math and the bits of numbers.
void addRootClassIntrinsics(Intrinsics& intrinsics);

} // namespace hunch::codegen
