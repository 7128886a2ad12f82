#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hunch {

/// The type of a local, a field, a parameter or a result. A class is named "pkg/Name" or "pkg.Name".
class Type {
public:
  enum Primitive : char {
    Void = 'V',
    Bool = 'Z',
    Byte = 'B',
    Char = 'C',
    Short = 'S',
    Int = 'I',
    Long = 'J',
    Float = 'F',
    Double = 'D',
  };

  Type(Primitive primitive = Void) : descriptor_(1, primitive) {}
  // To move one is to copy it, so that no Type is ever empty.
  Type(const Type&) = default;
  Type& operator=(const Type&) = default;

  static Type named(std::string_view className);
  static Type object() { return named("java/lang/Object"); }
  static Type string() { return named("java/lang/String"); }
  static Type assumption() { return named("hunch/Speculation$Assumption"); }
  /// Two classes to extend: see docs/coroutines.md and docs/primitives.md.
  static Type coroutine() { return named("hunch/Coroutine"); }
  static Type controlFlowException() { return named("hunch/ControlFlowException"); }

  /// The type of an array of these.
  Type array() const;

  bool isReference() const { return descriptor_.size() > 1; }
  /// As the JVM writes it: "I", "[Ljava/lang/String;".
  const std::string& descriptor() const { return descriptor_; }
  /// Of a reference: "java/lang/String", or an array's descriptor.
  std::string className() const;

  friend bool operator==(const Type& a, const Type& b) { return a.descriptor_ == b.descriptor_; }
  friend bool operator!=(const Type& a, const Type& b) { return !(a == b); }

private:
  std::string descriptor_;
};

/// Names a field for code to use. Its class need not exist yet.
struct FieldRef {
  Type owner;
  std::string name;
  Type type;
  bool isStatic = false;
};

/// Names a method for code to call. Its class need not exist yet.
struct MethodRef {
  enum Kind {
    Static,
    Virtual,
    Interface,
    Exact, ///< A constructor, a private method, or a superclass's method with no dispatch.
  };

  Kind kind = Static;
  Type owner;
  std::string name;
  Type result;
  std::vector<Type> parameters; ///< Without the receiver.

  std::string descriptor() const;
};

} // namespace hunch
