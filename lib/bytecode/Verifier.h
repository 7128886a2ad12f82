#pragma once

#include "bytecode/ClassFile.h"

namespace hunch::bytecode {

/// What the verifier asks about other classes. Names are resolved as the class being verified would resolve them, and
/// are never those of arrays. An empty answer means that a class failed to load, and ends the verification.
class ClassHierarchy {
public:
  virtual ~ClassHierarchy() = default;

  /// The name that the class being verified goes by. A hidden class has one that is not in its file, so that it is
  /// never taken for the ordinary class that a descriptor would mean.
  virtual std::string_view ownName() const = 0;

  virtual std::optional<bool> isInterface(std::string_view name) = 0;
  virtual std::optional<bool> isSubclass(std::string_view name, std::string_view superName) = 0;

  /// Whether the reference names a superclass of the class being verified, and finds there a protected member that is
  /// declared in another runtime package. A method's descriptor starts with '('.
  virtual std::optional<bool> isInheritedProtected(const MemberRef& member) = 0;
};

struct VerifyError {
  std::string message;
  bool classFailedToLoad = false; ///< The code may be sound, and the ClassHierarchy knows what went wrong.
};

/// Proves that every method of the class is type-safe (JVMS 4.10), or names the method, line and bci that is not.
///
/// analyzeFlow has settled all but the classes of references. Those are inferred, and StackMapTable is not checked.
/// Where paths meet, a value gets the *set* of the classes that arrive, so the hierarchy is asked only at its uses.
///
/// As in every JVM, any object may pass for any interface, even an array. Code that relies on an interface must check
/// it at run time.
Expected<void, VerifyError> verifyClass(const ClassFile& classFile, ClassHierarchy& hierarchy);

} // namespace hunch::bytecode
