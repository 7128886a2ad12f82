#include "fuzz/generator/MethodWriter.h"

namespace hunch::fuzz {

/// Checks a value that is linear in its counter, as a loop over a memory segment does. The check can be hoisted. After
/// a change its operands may be so large that the arithmetic wraps around.
bool MethodWriter::checkedLoop(Type) {
  constexpr int kTrips = 6;
  constexpr double kCost = 200;
  if (here_.hasUninitialized || !canAfford(kCost)) return false;
  cost_ += kCost * here_.frequency;
  const Type counted = dice_.among({kInt, kLong});
  const Type checked = dice_.among({kInt, kLong});
  const int stride = dice_.among({1, 1, -1, 2});
  const std::string head = newLabel(), fails = newLabel(), end = newLabel();

  const Scope scope(*this);
  const auto apply = [&](Type type, std::string_view operation, int number) {
    emit("iconst {}", number);
    if (type == kLong && operation != "shl") emit("i2l");
    emit("{}{}", prefixOf(type), operation);
  };
  const auto define = [&](Type type) {
    const Local local = declare(type, true);
    store(local);
    return local;
  };
  const auto defineUnsteady = [&](Type type) {
    emit("iconst_0");
    if (dice_.oneIn(2)) disturb();
    if (type == kLong) emit("i2l");
    if (type == kLong && dice_.oneIn(2)) apply(kLong, "shl", dice_.among({1, 13, 29, 32}));
    return define(type);
  };
  const auto jumpIf = [&](Type type, std::string_view relation, const std::string& label) {
    if (type == kLong) emit("lcmp");
    emit("if{}{} {}", type == kLong ? "" : "_icmp", relation, label);
  };
  const Local offset = defineUnsteady(checked);
  const Local bound = defineUnsteady(checked);
  const Local counter = defineUnsteady(counted);
  load(counter);
  apply(counted, "add", kTrips * stride);
  const Local limit = define(counted);

  here_.frequency *= kTrips;
  place(head);
  load(counter);
  load(limit);
  if (const std::string_view isOver = stride > 0 ? "ge" : "le"; dice_.oneIn(2)) {
    jumpIf(counted, isOver, end);
  } else { // As a call of `hasNext` looks once it is inlined.
    const std::string no = newLabel(), joined = newLabel();
    jumpIf(counted, isOver, no);
    emit("iconst_1");
    emit("goto {}", joined);
    place(no);
    emit("iconst_0");
    place(joined);
    emit("ifeq {}", end);
  }
  const bool checksAlignment = dice_.oneIn(4);
  load(counter);
  if (dice_.oneIn(3)) apply(counted, "mul", dice_.among({3, -4, 64}));
  if (counted != checked) emitLine(checked == kLong ? "i2l" : "l2i");
  if (checksAlignment || dice_.oneIn(2)) apply(checked, "shl", 2);
  load(offset);
  emit("{}{}", prefixOf(checked), dice_.among({"add", "sub"}));
  const bool isUpperBound = dice_.oneIn(2);
  if (checksAlignment) apply(checked, "and", 3);
  load(bound);
  if (!checksAlignment) apply(checked, isUpperBound ? "add" : "sub", 5000);
  jumpIf(checked, checksAlignment ? "ne" : isUpperBound ? "ge" : "lt", fails);
  if (dice_.oneIn(2)) {
    load(counter);
    note(counted);
  }
  load(counter);
  apply(counted, "add", stride);
  store(counter);
  emit("goto {}", head);
  place(fails);
  newException();
  emit("athrow");
  place(end);
  return true;
}

} // namespace hunch::fuzz
