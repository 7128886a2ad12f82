#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace hunch::fuzz {

/// Avoids the standard distributions, whose results differ between libraries.
class Dice {
public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t bits() { return engine_(); }
  int between(int least, int greatest) { return least + static_cast<int>(bits() % (greatest - least + 1)); }
  bool oneIn(int count) { return bits() % count == 0; }
  template <class Range>
  auto among(const Range& range) {
    return *(std::begin(range) + (bits() % std::size(range)));
  }
  template <class T>
  T among(std::initializer_list<T> list) {
    return among<std::initializer_list<T>>(list);
  }

private:
  std::mt19937_64 engine_;
};

/// A field descriptor.
using Type = std::string_view;

inline constexpr Type kInt = "I", kLong = "J", kFloat = "F", kDouble = "D", kNode = "LNode;", kVoid = "V";
inline constexpr Type kNumbers[] = {kInt, kInt, kInt, kLong, kLong, kFloat, kDouble};
/// Each has a static field, an instance field of `Node` and a static array.
inline constexpr Type kStoredTypes[] = {kInt, kLong, kFloat, kDouble, "Z", "B", "C", "S", kNode};
inline constexpr Type kArrays[] = {"[I", "[J", "[F", "[D", "[Z", "[B", "[C", "[S", "[LNode;"};

/// Until a program changes, no array is shorter or longer.
inline constexpr int kShortestArray = 4;
inline constexpr int kLongestArray = 40;

constexpr bool isArray(Type type) { return type[0] == '['; }
constexpr bool isReference(Type type) { return type.size() > 1; }
constexpr bool isWide(Type type) { return type == kLong || type == kDouble; }
constexpr bool isIntegral(Type type) { return type == kInt || type == kLong; }
/// What it is on the operand stack.
constexpr Type widened(Type type) { return type == "Z" || type == "B" || type == "C" || type == "S" ? kInt : type; }
/// The first letter of the instructions that work on it.
constexpr char prefixOf(Type type) {
  if (isReference(type)) return 'a';
  return type == kLong ? 'l' : static_cast<char>(widened(type)[0] - 'A' + 'a');
}
/// The same for the instructions that work on an array of it.
constexpr char elementPrefixOf(Type type) {
  if (widened(type) == type) return prefixOf(type);
  return type == "Z" ? 'b' : static_cast<char>(type[0] - 'A' + 'a');
}

/// A generated method, or all that override one. Its first parameter, which is not listed, is the iteration of `main`.
struct Callee {
  std::string name;
  bool isVirtual = false;
  /// Its first listed parameter counts down to 0.
  bool isRecursive = false;
  /// The methods of its signature that it may end by calling, itself among them.
  std::vector<std::string> relays;
  std::vector<Type> parameters;
  Type result = kVoid;
  /// Roughly the most instructions that a call executes.
  double cost = 0;

  std::string signature() const {
    std::string text = name + "(I";
    for (const Type parameter : parameters) text += parameter;
    return text.append(")").append(result);
  }
};

/// What the methods of one program share.
struct Outline {
  explicit Outline(uint64_t seed) : dice(seed), taste(dice.bits()) {}

  Dice dice;
  /// Makes each program favour some shapes and lack others, which finds more than one even mixture does.
  uint64_t taste;
  bool yields = false;
  bool makesTailCalls = false;

  /// The iterations at which behaviour changes. They are few, since each costs a recompilation.
  std::vector<int> changes;
  /// `Node` and those of its subclasses that are loaded from the start.
  std::vector<std::string_view> classes;
  /// The types that this program stores, as indices into kStoredTypes and kArrays.
  std::vector<size_t> stored;
  /// A method calls only those that were written before it.
  std::vector<Callee> callees;
};

} // namespace hunch::fuzz
