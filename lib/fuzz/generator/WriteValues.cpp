// Constants, arithmetic and the operand stack.
#include "fuzz/generator/MethodWriter.h"

#include <algorithm>

namespace hunch::fuzz {

namespace {

constexpr int kDeepestNesting = 9;

// clang-format off
constexpr int32_t kEdgeInts[] = {
    0, 1, -1, 2, -2, 3, 5, 7, -7, 10, 31, 32, 33, 63, 64, 127, 128, -128, -129, 255, 256, 641, 1000, 32767, 32768,
    -32768, 65535, 65536, 16777217, 1 << 30, INT32_MAX - 1, INT32_MAX, INT32_MIN, INT32_MIN + 1};
constexpr int64_t kEdgeLongs[] = {
    INT64_MAX, INT64_MAX - 1, INT64_MIN, INT64_MIN + 1, 1LL << 31, -(1LL << 31) - 1, (1LL << 32) - 1, 1LL << 32,
    -(1LL << 32), (1LL << 53) + 1, 1LL << 62, 1000000007000LL};
constexpr std::string_view kEdgeReals[] = {
    "0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "-0.5", "0.1", "1.5", "3.0", "NaN", "Infinity", "-Infinity",
    "2147483647.0", "2147483648.0", "-2147483649.0", "9223372036854775807.0", "-9.3e18", "3.4e38", "1.4e-45"};
// clang-format on

/// An instruction that copies the top `copied` slots beneath the `skipped` ones under them.
struct Duplication {
  std::string_view mnemonic;
  int copied;
  int skipped;
};
constexpr Duplication kDuplications[] = {{"dup", 1, 0},  {"dup_x1", 1, 1},  {"dup_x2", 1, 2},
                                         {"dup2", 2, 0}, {"dup2_x1", 2, 1}, {"dup2_x2", 2, 2}};

/// Where the top `slots` slots begin, unless that is inside a value or below the stack.
std::optional<ptrdiff_t> boundary(const std::vector<Type>& stack, int slots) {
  ptrdiff_t index = std::ssize(stack);
  while (slots > 0 && index > 0) slots -= isWide(stack[--index]) ? 2 : 1;
  return slots == 0 ? std::optional(index) : std::nullopt;
}

} // namespace

void MethodWriter::value(Type type) {
  static constexpr Shape kShapes[] = {{&MethodWriter::arithmetic, 8},
                                      {&MethodWriter::division, 3},
                                      {&MethodWriter::shift, 2},
                                      {&MethodWriter::conversion, 3},
                                      {&MethodWriter::comparison, 1},
                                      {&MethodWriter::mathCall, 1},
                                      {&MethodWriter::choice, 2},
                                      {&MethodWriter::assignment, 2},
                                      {&MethodWriter::shuffle, 2},
                                      {&MethodWriter::disturbed, 1},
                                      {&MethodWriter::allocation, 2},
                                      {&MethodWriter::fieldLoad, 4},
                                      {&MethodWriter::typeTest, 1},
                                      {&MethodWriter::elementLoad, 4},
                                      {&MethodWriter::cast, 1},
                                      {&MethodWriter::call, 6},
                                      {&MethodWriter::lateClassUse, 1},
                                      {&MethodWriter::setting, 2},
                                      {&MethodWriter::valueAcrossStatement, 2}};
  const Scope scope(*this);
  here_.hasOperands = true;
  here_.exits.clear();
  const bool stops =
      fuel_ <= 0 || dice_.between(1, kDeepestNesting) < here_.depth || (isReference(type) && !dice_.oneIn(3));
  if (stops || !writeOneOf(kShapes, type)) leaf(type);
}

void MethodWriter::leaf(Type type) {
  if (const std::optional<Local> local = findLocal(type); local && !dice_.oneIn(isReference(type) ? 6 : 3))
    return load(*local);
  if (isArray(type)) return emit("getstatic Main.{} {}", fieldName(type), type);
  if (type == kNode) return pooledNode();
  if (!dice_.oneIn(4)) return constant(type);
  load(iteration_);
  convert(kInt, type);
}

void MethodWriter::constant(Type type) {
  if (!isIntegral(type)) {
    if (dice_.oneIn(6)) return emit("{}const_{}", prefixOf(type), dice_.between(0, type == kFloat ? 2 : 1));
    return emit("ldc {}{}", dice_.among(kEdgeReals), type == kFloat ? "f" : "");
  }
  int64_t number = dice_.among(kEdgeInts);
  if (dice_.oneIn(3)) number = dice_.between(-20, 20);
  if (type == kLong && dice_.oneIn(3)) number = dice_.among(kEdgeLongs);
  if (dice_.oneIn(8)) number = type == kLong ? static_cast<int64_t>(dice_.bits()) : static_cast<int32_t>(dice_.bits());
  if (type == kInt) return emit("iconst {}", number);
  if (number == 0 || number == 1) return emit("lconst_{}", number);
  emit("ldc {}L", number);
}

/// Pushes 0 until one of the changes, and from then on 0 and 1 in turn. It has no branch, which would be pruned and
/// would trap before the check that the value is meant to fail.
void MethodWriter::pulse() {
  emit("iconst {}", dice_.among(outline_.changes));
  load(iteration_);
  emit("isub");
  emit("iconst 31");
  emit("iushr");
  load(iteration_);
  if (dice_.oneIn(2)) {
    emit("iconst {}", dice_.between(1, 3));
    emit("ishr");
  }
  emit("iand");
}

/// Adds to an int something that is 0 until the program changes.
void MethodWriter::disturb() {
  pulse();
  if (!dice_.oneIn(3)) {
    emit("iconst {}", dice_.among({-1, -1, 2, -3, -5, kShortestArray, kLongestArray, INT32_MAX, INT32_MIN}));
    emit("imul");
  }
  emit("iadd");
}

void MethodWriter::convert(Type from, Type to) {
  if (isArray(from)) {
    emit("iconst {}", dice_.between(0, kShortestArray - 1));
    from = from.substr(1);
    emit("{}aload", elementPrefixOf(from));
    if (from == kNode) {
      emit("instanceof {}", dice_.among(outline_.classes));
      from = kInt;
    }
  } else if (from == kNode) {
    from = storedType();
    if (from == kNode || dice_.oneIn(2)) from = kInt;
    emit("getfield Node.{} {}", fieldName(from), from);
  }
  if (widened(from) != to) emit("{}2{}", prefixOf(from), prefixOf(to));
}

/// Makes one number of the top two.
void MethodWriter::combine(Type type) {
  emit("{}{}", prefixOf(type),
       isIntegral(type) ? dice_.among({"add", "add", "sub", "sub", "mul", "and", "or", "xor", "xor"})
                        : dice_.among({"add", "add", "sub", "sub", "mul", "mul", "div", "div", "rem"}));
}

bool MethodWriter::arithmetic(Type type) {
  if (isReference(type)) return false;
  // A chain that leans right has all its operands on the stack at once.
  const int operands = dice_.oneIn(12) ? dice_.between(4, 14) : 2;
  for (int i = 0; i < operands; ++i) operands > 2 && i + 1 < operands ? leaf(type) : value(type);
  for (int i = 1; i < operands; ++i) combine(type);
  if (dice_.oneIn(8)) emit("{}neg", prefixOf(type));
  return true;
}

bool MethodWriter::division(Type type) {
  if (!isIntegral(type)) return false;
  value(type);
  if (dice_.oneIn(5)) {
    emit("iconst {}", dice_.among({-1, -1, -2, 1, 5}));
    disturb();
    convert(kInt, type);
  } else if (dice_.oneIn(2)) {
    value(type);
    emit("{}const_1", prefixOf(type));
    emit("{}or", prefixOf(type));
  } else {
    const int64_t divisor = type == kLong && dice_.oneIn(3) ? dice_.among(kEdgeLongs) : dice_.among(kEdgeInts);
    emit("{} {}{}", type == kInt ? "iconst" : "ldc", divisor == 0 ? -1 : divisor, type == kInt ? "" : "L");
  }
  emit("{}{}", prefixOf(type), dice_.among({"div", "rem"}));
  return true;
}

/// Compilers have special code for an operation with a constant, and above all with a power of two. The other operand
/// takes both signs and is never known.
bool MethodWriter::constantOperations(Type) {
  const Type type = dice_.among({kInt, kLong});
  const int fuel = fuel_;
  emit("{}const_0", prefixOf(type));
  for (int count = dice_.between(2, 4); count > 0; --count) {
    load(iteration_);
    convert(kInt, type);
    emit("ldc {}", type == kInt ? "-1640531527" : "-7046029254386353131L");
    emit("{}mul", prefixOf(type));
    const std::string_view operation = dice_.among({"div", "div", "div", "rem", "rem", "mul", "and", "shr", "ushr"});
    const int64_t power = int64_t{1} << dice_.between(0, type == kInt ? 30 : 62);
    const int64_t number = dice_.among<int64_t>({power, power, -power, power + 1, dice_.between(3, 1000), -7});
    if (operation.ends_with("shr"))
      emit("iconst {}", dice_.between(-1, 65));
    else
      emit("ldc {}{}", number, type == kInt ? "" : "L");
    emit("{}{}", prefixOf(type), operation);
    emit("{}xor", prefixOf(type));
  }
  note(type);
  fuel_ = fuel - 4; // Straight arithmetic costs little to compile.
  return true;
}

bool MethodWriter::shift(Type type) {
  if (!isIntegral(type)) return false;
  value(type);
  dice_.oneIn(2) ? constant(kInt) : value(kInt);
  emit("{}{}", prefixOf(type), dice_.among({"shl", "shr", "ushr"}));
  return true;
}

bool MethodWriter::conversion(Type type) {
  if (isReference(type)) return false;
  const Type from = dice_.among(kNumbers);
  value(from);
  convert(from, type);
  if (type == kInt && from == kInt) emit("i2{}", dice_.among({'b', 'c', 's'}));
  return true;
}

bool MethodWriter::comparison(Type type) {
  if (type != kInt) return false;
  const Type compared = dice_.among({kLong, kFloat, kDouble});
  value(compared);
  value(compared);
  emit("{}cmp{}", prefixOf(compared), compared == kLong ? "" : dice_.among({"l", "g"}));
  return true;
}

bool MethodWriter::mathCall(Type type) {
  if (isReference(type) || type == kFloat) return false;
  value(type);
  if (type == kDouble || dice_.oneIn(3)) {
    emit("invokestatic java/lang/Math.{0}({1}){1}",
         type == kDouble ? dice_.among({"abs", "sqrt", "floor", "ceil"}) : "abs", type);
  } else {
    value(type);
    emit("invokestatic java/lang/Math.{0}({1}{1}){1}", dice_.among({"min", "max"}), type);
  }
  return true;
}

bool MethodWriter::choice(Type type) {
  const std::string other = newLabel();
  const std::string end = newLabel();
  const bool mayBeNull = isReference(type) && dice_.oneIn(4);
  mayBeNull ? jumpUnlessRare(other) : jumpSometimes(other);
  mayBeNull ? emit("aconst_null") : value(type);
  emit("goto {}", end);
  place(other);
  value(type);
  place(end);
  return true;
}

/// Overwrites a local whose old or new value stays on the stack.
bool MethodWriter::assignment(Type type) {
  const std::optional<Local> local = findLocal(type, true);
  if (!local) return false;
  if (dice_.oneIn(3)) {
    value(type);
    duplicate(type);
    store(*local);
    return true;
  }
  load(*local);
  if (type == kInt && dice_.oneIn(2)) {
    emit("iinc {} {}", local->slot, dice_.among({1, -1, 127, -128, 32767}));
  } else {
    value(type);
    store(*local);
  }
  if (!isReference(type) && dice_.oneIn(2)) {
    load(*local);
    combine(type);
  }
  return true;
}

/// Pushes values of mixed types, permutes and copies them, and folds what is left into one.
bool MethodWriter::shuffle(Type type) {
  if (isReference(type)) return false;
  std::vector<Type> stack;
  for (int count = dice_.between(2, 4); count > 0; --count) {
    stack.push_back(anyType());
    dice_.oneIn(3) ? value(stack.back()) : leaf(stack.back());
  }
  for (int count = dice_.between(1, 4); count > 0; --count) {
    const Duplication form = dice_.among(kDuplications);
    const std::optional<ptrdiff_t> top = boundary(stack, form.copied);
    const std::optional<ptrdiff_t> under = boundary(stack, form.copied + form.skipped);
    if (dice_.oneIn(4) && boundary(stack, 1) && boundary(stack, 2)) {
      emit("swap");
      std::swap(stack.back(), stack[stack.size() - 2]);
    } else if (dice_.oneIn(8) && top > 0) {
      emitLine(form.copied == 2 ? "pop2" : "pop");
      stack.resize(*top);
    } else if (top && under) {
      emitLine(form.mnemonic);
      const std::vector<Type> copy(stack.begin() + *top, stack.end());
      stack.insert(stack.begin() + *under, copy.begin(), copy.end());
    }
  }
  if (dice_.oneIn(3)) statement();
  convert(stack.back(), type);
  for (stack.pop_back(); !stack.empty(); stack.pop_back()) {
    // Exchanges the sum so far with the value beneath it.
    if (isWide(type) || isWide(stack.back())) {
      emit("dup{}_x{}", isWide(type) ? "2" : "", isWide(stack.back()) ? 2 : 1);
      drop(type);
    } else {
      emit("swap");
    }
    convert(stack.back(), type);
    emit("{}{}", prefixOf(type), dice_.among({"add", "sub"}));
  }
  return true;
}

bool MethodWriter::valueAcrossStatement(Type type) {
  value(type);
  statement();
  return true;
}

bool MethodWriter::disturbed(Type type) {
  if (isReference(type)) return false;
  value(kInt);
  disturb();
  convert(kInt, type);
  return true;
}

} // namespace hunch::fuzz
