#pragma once

#include "bytecode/Verifier.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace hunch::bytecode {

inline constexpr std::string_view kObjectClass = "java/lang/Object";

constexpr uint32_t dimensionsOf(std::string_view className) { return className.find_first_not_of('['); }

/// What the verifier knows of a value: one of the named types, an object from the `new` at some bci that awaits its
/// constructor, or a set of classes. Equal types are equal numbers.
enum class Type : uint32_t {
  Unusable,          ///< A primitive, or an uninitialized object that has met another value.
  UninitializedThis, ///< In a constructor, before it has called another.
  FirstNew,
  Null = FirstNew + kMaxCodeLength, ///< The empty set. All others follow.
};

constexpr bool isInitialized(Type type) { return type >= Type::Null; }
constexpr Type allocatedAt(uint32_t bci) { return Type{static_cast<uint32_t>(Type::FirstNew) + bci}; }
constexpr uint32_t allocationBci(Type type) {
  return static_cast<uint32_t>(type) - static_cast<uint32_t>(Type::FirstNew);
}

/// The sets of classes met in one method, and the assignments among them that are known to be legal.
class TypeTable {
public:
  TypeTable(ClassHierarchy& hierarchy, uint16_t majorVersion) : hierarchy_(hierarchy), majorVersion_(majorVersion) {}

  /// The name must outlive the table.
  Type ofClass(std::string_view name);
  Type ofDescriptor(std::string_view descriptor);
  Type arrayOf(std::string_view elementClass);
  /// Needs a set of arrays of references.
  Type elementsOf(Type arrays);
  Type merge(Type a, Type b);
  /// Forgets what lies below that many dimensions of each array: at 1, `int[][]` becomes `Object[]`.
  Type widenArrays(Type type, uint32_t dimensions);

  /// Sorted; empty for a type that is not a set.
  std::span<const std::string_view> classesOf(Type type) const;
  std::string describe(Type type) const;

  /// Needs an initialized `type`. Empty if a class failed to load.
  std::optional<bool> isAssignable(Type type, std::string_view target);
  std::optional<bool> isAssignable(std::string_view source, std::string_view target);

  /// The number of names handled by merges and checks so far.
  size_t work() const { return work_; }

private:
  using ClassSet = std::vector<std::string_view>;
  Type intern(ClassSet classes);
  std::string_view objectArrayName(uint32_t dimensions);

  ClassHierarchy& hierarchy_;
  uint16_t majorVersion_;
  std::map<ClassSet, Type> typeOfSet_;
  std::vector<std::span<const std::string_view>> sets_{
      std::span<const std::string_view>()}; ///< The keys above, by type.
  std::unordered_map<std::string_view, Type> typeOfClass_;
  std::unordered_map<std::string_view, Type> typeOfArray_; ///< By the class of its elements.
  std::deque<std::string> arrayNames_;
  std::map<std::pair<Type, Type>, bool> assignable_;
  size_t work_ = 0;
};

} // namespace hunch::bytecode
