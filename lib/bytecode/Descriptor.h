#pragma once

#include "bytecode/ModifiedUtf8.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hunch::bytecode {

/// The primitive types are in the order of `newarray`'s type codes.
enum class BasicType : uint8_t { Boolean, Char, Float, Double, Byte, Short, Int, Long, Reference, Void };

inline constexpr unsigned kBasicTypeCount = 10;
inline constexpr unsigned kMaxArrayDimensions = 255;
inline constexpr unsigned kMaxParameterSlots = 255;

constexpr unsigned sizeInBytes(BasicType type) {
  constexpr uint8_t kSizes[] = {1, 2, 4, 8, 1, 2, 4, 8, 8, 0};
  return kSizes[static_cast<unsigned>(type)];
}

/// The number of local or operand slots that a value takes.
constexpr unsigned slotCount(BasicType type) {
  if (type == BasicType::Void) return 0;
  return type == BasicType::Long || type == BasicType::Double ? 2 : 1;
}

/// The type of the descriptor that starts with `first`.
constexpr BasicType basicTypeOf(char first) {
  switch (first) {
  case 'Z': return BasicType::Boolean;
  case 'C': return BasicType::Char;
  case 'F': return BasicType::Float;
  case 'D': return BasicType::Double;
  case 'B': return BasicType::Byte;
  case 'S': return BasicType::Short;
  case 'I': return BasicType::Int;
  case 'J': return BasicType::Long;
  case 'V': return BasicType::Void;
  default: return BasicType::Reference;
  }
}
constexpr BasicType basicTypeOf(std::string_view descriptor) { return basicTypeOf(descriptor.front()); }

constexpr char descriptorCharOf(BasicType type) { return "ZCFDBSIJLV"[static_cast<unsigned>(type)]; }

/// "boolean", "int", "void" and so on; "object" for a reference.
constexpr std::string_view nameOf(BasicType type) {
  constexpr std::string_view kNames[] = {"boolean", "char", "float", "double", "byte",
                                         "short",   "int",  "long",  "object", "void"};
  return kNames[static_cast<unsigned>(type)];
}

/// Converts from and to the operand of `newarray`.
constexpr BasicType basicTypeOfArrayCode(int32_t code) { return static_cast<BasicType>(code - 4); }
constexpr int32_t arrayCodeOf(BasicType type) { return static_cast<int32_t>(type) + 4; }

/// The parts of a method descriptor, as views into its text.
struct MethodDescriptor {
  std::vector<std::string_view> parameters;
  std::string_view result;
  unsigned parameterSlots = 0; ///< Without the receiver.

  BasicType resultType() const { return basicTypeOf(result); }
};

/// Splits a valid descriptor, which every descriptor in a ClassFile is.
MethodDescriptor parseMethodDescriptor(std::string_view descriptor);

/// Removes the first field descriptor from `text`, which must start with a valid one, and returns it.
constexpr std::string_view takeFieldDescriptor(std::string_view& text) {
  size_t last = 0;
  while (text[last] == '[') ++last;
  if (text[last] == 'L') last = text.find(';', last);
  const std::string_view taken = text.substr(0, last + 1);
  text.remove_prefix(last + 1);
  return taken;
}

/// Calls `visit` with each parameter's descriptor, without allocating, and returns the result's.
template <class Visit>
constexpr std::string_view forEachParameter(std::string_view descriptor, Visit visit) {
  descriptor.remove_prefix(1);
  while (descriptor.front() != ')') visit(takeFieldDescriptor(descriptor));
  return descriptor.substr(1);
}

/// The slots that the parameters take, without the receiver.
unsigned parameterSlotsOf(std::string_view methodDescriptor);
std::string_view resultDescriptorOf(std::string_view methodDescriptor);

/// "Ljava/lang/String;" gives "java/lang/String". An array's descriptor is already its class name.
constexpr std::string_view classNameOfDescriptor(std::string_view descriptor) {
  return descriptor.front() == 'L' ? descriptor.substr(1, descriptor.size() - 2) : descriptor;
}
std::string descriptorOfClassName(std::string_view className);

/// "java/lang/String" gives "java/lang", and a name with no package gives "".
std::string_view packageOf(std::string_view className);

/// "java/lang/String" gives "java.lang.String", as Class.getName does.
std::string externalName(std::string_view className);

/// "[Ljava/lang/String;" gives "java.lang.String[]", and "I" gives "int".
std::string sourceTypeName(std::string_view descriptor);

/// A method as linkage errors quote it: "int java.lang.String.indexOf(int, int)".
std::string sourceMethodName(std::string_view className, std::string_view name, std::string_view descriptor);

// The grammar of JVMS 4.2 and 4.3.
bool isValidFieldName(std::string_view name);
bool isValidMethodName(std::string_view name);
bool isValidClassName(std::string_view name); ///< Not an array's.
bool isValidFieldDescriptor(std::string_view descriptor);
bool isValidMethodDescriptor(std::string_view descriptor);

} // namespace hunch::bytecode
