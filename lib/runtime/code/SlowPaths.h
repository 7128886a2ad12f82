#pragma once

#include "runtime/threads/Thread.h"

#include <string_view>

// The functions of the runtime that compiled code calls. Each takes the thread first. One that names an instruction by
// its method and bci does for it whatever the compiler could not, and may be repeated without harm.
namespace hunch::runtime {

struct SlowPath {
  enum class Effects : uint8_t {
    Pure,        ///< A leaf whose result depends only on its arguments.
    Reads,       ///< A leaf that writes nothing.
    Leaf,        ///< Never reaches a safepoint and never throws, but may write anything.
    ReadsMemory, ///< May collect and throw, but no write of its own or of another thread need be seen afterwards.
    Any,
  };

  std::string_view name;
  const void* function;
  Effects effects;
};

/// A slow path takes this many arguments after the thread; any more are in ThreadRegisters::compiledArguments.
inline constexpr unsigned kSlowPathRegisters = 4;

/// Where linkCall leaves the call's appendix, or null.
inline constexpr size_t kAppendixOffset =
    offsetof(ThreadRegisters, compiledArguments[ThreadRegisters::kMaxArguments - 1]);

// clang-format off
#define HUNCH_SLOW_PATHS(V)                                                                                   \
  V(Poll,                  ReadsMemory) /* () */                                                              \
  V(CheckStack,            ReadsMemory) /* (bytes needed): throws, or else polls */                           \
  V(ReturnNumber,          ReadsMemory) /* (bits): polls, and gives them back */                              \
  V(ReturnReference,       ReadsMemory) /* (object or null): likewise */                                      \
  V(NewInstance,           ReadsMemory) /* (class) */                                                         \
  V(NewArray,              ReadsMemory) /* (class, length) */                                                 \
  V(NewYoung,              Leaf)        /* (class, length or 0): puts a collection off to the next poll */    \
  V(Clone,                 Any)         /* (object that may be cloned) */                                     \
  V(TryEnterMonitor,       Leaf)        /* (object): 0 if EnterMonitor is needed */                           \
  V(EnterMonitor,          Any)         /* (object) */                                                        \
  V(TryExitMonitor,        Leaf)        /* (object): 0 if ExitMonitor is needed, to throw */                  \
  V(ExitMonitor,           Any)         /* (object) */                                                        \
  V(IsSubtype,             Pure)        /* (class, class) */                                                  \
  V(FindSupertype,         Pure)        /* (class, class): the second if the first is its subtype */          \
  V(SelectMethod,          Pure)        /* (class, interface method) */                                       \
  V(IsCallerSensitive,     Pure)        /* (method) */                                                        \
  V(IdentityHash,          Leaf)        /* (object or null) */                                                \
  V(TryCopyArray,          Leaf)        /* (source, index, target, index, count): 0 if it did nothing */      \
  V(MoveBytes,             Leaf)        /* (address, address of the source, bytes) */                         \
  V(MoveReferences,        Leaf)        /* likewise, with the write barrier */                                \
  V(AcceptsElement,        Pure)        /* (array, object or null) */                                         \
  V(FloatRemainder,        Pure)        /* (double, double) */                                                \
  V(AnnounceRewrite,       Any)         /* (method, bci, holder or null): the store has changed a value */    \
  V(Initialize,            Any)         /* (class) */                                                         \
  V(LinkConstant,          Any)         /* (method, bci): the address of the value */                         \
  V(LinkField,             Any)         /* (method, bci): Field::offset */                                    \
  V(LinkCall,              Any)         /* (method, bci, receiver): the method to call */                     \
  V(LinkAndNewInstance,    Any)         /* (method, bci) */                                                   \
  V(LinkAndNewArray,       Any)         /* (method, bci, lengths...) */                                       \
  V(LinkAndTestType,       Any)         /* (method, bci, object): `instanceof` or `checkcast` */              \
  V(FindHandler,           Any)         /* (method, bci, exception): a bci or -1; leaves it pending */        \
  V(Throw,                 ReadsMemory) /* (exception) */                                                     \
  V(ThrowNullPointer,      Any)         /* () */                                                              \
  V(ThrowDivisionByZero,   Any)         /* () */                                                              \
  V(ThrowIndexOutOfBounds, Any)         /* (index, length) */                                                 \
  V(ThrowNegativeSize,     Any)         /* (length) */                                                        \
  V(ThrowClassCast,        Any)         /* (class, class wanted) */                                           \
  V(ThrowAccessFault,      Any)         /* () */                                                              \
  V(ThrowArrayStore,       Any)         /* (class) */                                                         \
  V(ThrowMissingInterface, Any)         /* (class, interface) */
// clang-format on

#define HUNCH_DECLARE(name, effects) extern const SlowPath k##name;
HUNCH_SLOW_PATHS(HUNCH_DECLARE)
#undef HUNCH_DECLARE

/// Null if none of those has this name.
const SlowPath* findSlowPath(std::string_view name);

} // namespace hunch::runtime
