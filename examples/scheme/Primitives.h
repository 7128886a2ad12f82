#pragma once

#include <hunch/Type.h>
#include <optional>

namespace scheme {

/// A static method in runtime/, which stands for a procedure with one count of arguments.
struct Primitive {
  static constexpr int kAny = -1; ///< The method takes an array.

  enum Shape {
    Plain,
    Control, ///< It calls a procedure in its own place, and so must be tail-called itself.
    Fold,    ///< With more than two arguments, it combines them from the left.
    Chain,   ///< With more than two, it compares each with the next.
  };

  std::string_view names;  ///< With spaces between.
  std::string_view target; ///< "Class.method"
  int count = 1;
  hunch::Type::Primitive result = kObject;
  Shape shape = Plain;
  std::string_view identity; ///< Of a fold: its value with no arguments, in a Datum's notation.

  static constexpr auto kObject = static_cast<hunch::Type::Primitive>('L');

  hunch::MethodRef method() const;
};

/// The best for this count of arguments, or null.
const Primitive* findPrimitive(std::string_view name, size_t count);
bool isPrimitive(std::string_view name);
/// The letters between the c and the r, if it is one of `caar` and its kin.
std::optional<std::string_view> accessorPath(std::string_view name);
/// The source of a procedure that does what the primitive does, for where it is used as a value.
std::string wrapperOf(const std::string& name);

bool isUnsupportedSyntax(std::string_view name);
bool isUnsupportedProcedure(std::string_view name);

} // namespace scheme
