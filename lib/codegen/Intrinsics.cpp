#include "codegen/Intrinsics.h"

#include "runtime/classes/ClassLoader.h"

namespace hunch::codegen {

void Intrinsics::add(std::string_view className, std::string_view name, std::string_view descriptor,
                     Intrinsic intrinsic) {
  table_.emplace(std::hash<std::string_view>()(name),
                 Entry{std::string(className), std::string(name), std::string(descriptor), intrinsic});
}

void Intrinsics::add(const Method& native, Intrinsic intrinsic) {
  const std::lock_guard lock(mutex_);
  natives_.emplace(&native, intrinsic);
}

const Intrinsic* Intrinsics::find(const Method& method) const {
  if (!method.holder->loader->isBoot()) {
    if (!method.flags.isNative()) return nullptr;
    const std::lock_guard lock(mutex_);
    const auto found = natives_.find(&method);
    return found == natives_.end() ? nullptr : &found->second;
  }
  for (auto [each, end] = table_.equal_range(std::hash<std::string_view>()(method.name)); each != end; ++each) {
    const Entry& entry = each->second;
    if (entry.className == method.holder->name && entry.name == method.name && entry.descriptor == method.descriptor)
      return &entry.intrinsic;
  }
  return nullptr;
}

void Intrinsics::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  std::erase_if(natives_, [](const auto& entry) { return entry.first->holder->isDying(); });
}

void addRootClassIntrinsics(Intrinsics& intrinsics) {
  using enum Intrinsic::Kind;
  using enum runtime::MathFunction;
  intrinsics.add("java/lang/Object", "getClass", "()Ljava/lang/Class;", {GetClass});
  intrinsics.add("java/lang/Object", "hashCode", "()I", {IdentityHash});
  intrinsics.add("java/lang/System", "identityHashCode", "(Ljava/lang/Object;)I", {IdentityHash});
  intrinsics.add("java/lang/System", "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V",
                 {.kind = CopyArray, .slowPath = &runtime::kTryCopyArray});
  intrinsics.add("java/lang/Object", "clone", "()Ljava/lang/Object;", {Clone});
  intrinsics.add("java/lang/Float", "floatToRawIntBits", "(F)I", {Bitcast});
  intrinsics.add("java/lang/Float", "intBitsToFloat", "(I)F", {Bitcast});
  intrinsics.add("java/lang/Double", "doubleToRawLongBits", "(D)J", {Bitcast});
  intrinsics.add("java/lang/Double", "longBitsToDouble", "(J)D", {Bitcast});

  for (const std::string_view math : {"java/lang/Math", "java/lang/StrictMath"}) {
    for (const auto& [name, function] : {std::pair{"sqrt", Sqrt}, {"floor", Floor}, {"ceil", Ceil}, {"rint", Rint}})
      intrinsics.add(math, name, "(D)D", {Math, function});
    for (const char type : {'I', 'J', 'F', 'D'}) {
      intrinsics.add(math, "abs", std::string{'(', type, ')', type}, {Math, Abs});
      intrinsics.add(math, "min", std::string{'(', type, type, ')', type}, {Math, Min});
      intrinsics.add(math, "max", std::string{'(', type, type, ')', type}, {Math, Max});
    }
    for (const auto& [name, test] : {std::pair{"addExact", AddOverflows},
                                     {"subtractExact", SubtractOverflows},
                                     {"multiplyExact", MultiplyOverflows}})
      for (const std::string_view descriptor : {"(II)I", "(JJ)J"})
        intrinsics.add(math, name, descriptor, {Exact, test});
    intrinsics.add(math, "fma", "(FFF)F", {Math, Fma});
    intrinsics.add(math, "fma", "(DDD)D", {Math, Fma});
    intrinsics.add(math, "multiplyHigh", "(JJ)J", {Math, MultiplyHigh});
  }
  for (const auto& [box, type] : {std::pair{"java/lang/Integer", 'I'},
                                  {"java/lang/Long", 'J'},
                                  {"java/lang/Short", 'S'},
                                  {"java/lang/Character", 'C'}})
    intrinsics.add(box, "valueOf", std::string{'(', type, ')', 'L'} + box + ';', {Box});
  for (const auto& [box, type] : {std::pair{"java/lang/Integer", 'I'}, {"java/lang/Long", 'J'}}) {
    const std::string counts = {'(', type, ')', 'I'};
    intrinsics.add(box, "numberOfLeadingZeros", counts, {Math, LeadingZeros});
    intrinsics.add(box, "numberOfTrailingZeros", counts, {Math, TrailingZeros});
    intrinsics.add(box, "bitCount", counts, {Math, BitCount});
    intrinsics.add(box, "reverseBytes", std::string{'(', type, ')', type}, {Math, ReverseBytes});
  }
}

} // namespace hunch::codegen
