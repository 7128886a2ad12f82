// Branches, loops, exceptions and locks.
#include "fuzz/generator/MethodWriter.h"

#include "fuzz/generator/Workers.h"
#include <set>
#include <utility>

namespace hunch::fuzz {

namespace {

constexpr std::string_view kRelations[] = {"eq", "ne", "lt", "ge", "gt", "le"};
/// About what one pass through a loop's body costs.
constexpr double kBodyCost = 25;
constexpr int kDeepestNesting = 6;

} // namespace

void MethodWriter::statement() {
  static constexpr Shape kShapes[] = {{&MethodWriter::observation, 4},
                                      {&MethodWriter::localStore, 6},
                                      {&MethodWriter::newLocals, 2},
                                      {&MethodWriter::fieldStore, 4},
                                      {&MethodWriter::elementStore, 4},
                                      {&MethodWriter::arrayCopy, 1},
                                      {&MethodWriter::localObject, 5},
                                      {&MethodWriter::rareEscape, 1},
                                      {&MethodWriter::occasionalEscape, 3},
                                      {&MethodWriter::carriedObject, 2},
                                      {&MethodWriter::boxes, 2},
                                      {&MethodWriter::adjacentLocks, 1},
                                      {&MethodWriter::rewriteSetting, 1},
                                      {&MethodWriter::call, 6},
                                      {&MethodWriter::branch, 5},
                                      {&MethodWriter::countedLoop, 3},
                                      {&MethodWriter::arrayLoop, 3},
                                      {&MethodWriter::checkedLoop, 2},
                                      {&MethodWriter::switchOnValue, 2},
                                      {&MethodWriter::longLoop, 1},
                                      {&MethodWriter::irreducibleLoop, 1},
                                      {&MethodWriter::earlyExit, 2},
                                      {&MethodWriter::tryCatch, 5},
                                      {&MethodWriter::rareThrow, 1},
                                      {&MethodWriter::locked, 3},
                                      {&MethodWriter::subroutine, 1},
                                      {&MethodWriter::recursion, 6},
                                      {&MethodWriter::constantOperations, 4}};
  if (outline_.yields && here_.frequency < 20 && dice_.oneIn(5)) emitLine(Workers::kPause);
  if (fuel_ > 0 && here_.depth < kDeepestNesting && writeOneOf(kShapes, kVoid)) return;
  if (!localStore(kVoid)) observation(kVoid);
}

void MethodWriter::block(int most) {
  const Scope scope(*this);
  int count = dice_.between(1, most);
  do statement();
  while (--count > 0 && fuel_ > 0);
}

/// Jumps always, until the program changes.
void MethodWriter::jumpUnlessRare(const std::string& label) {
  if (dice_.oneIn(3)) {
    pulse();
    return emit("ifeq {}", label);
  }
  load(iteration_);
  emit("iconst {}", dice_.among(outline_.changes));
  emit("if_icmp{} {}", dice_.among({"ne", "lt"}), label);
}

void MethodWriter::jumpSometimes(const std::string& label) {
  const Type type = dice_.oneIn(8) ? kNode : dice_.among(kNumbers);
  if (dice_.oneIn(4)) return jumpUnlessRare(label);
  value(type);
  if (!isWide(type) && type != kFloat && dice_.oneIn(3))
    return emit("if{} {}", type == kNode ? dice_.among({"null", "nonnull"}) : dice_.among(kRelations), label);
  value(type);
  if (type == kNode) return emit("if_acmp{} {}", dice_.among({"eq", "ne"}), label);
  if (type != kInt) emit("{}cmp{}", prefixOf(type), type == kLong ? "" : dice_.among({"l", "g"}));
  emit("if{}{} {}", type == kInt ? "_icmp" : "", dice_.among(kRelations), label);
}

bool MethodWriter::observation(Type) {
  const Type type = anyType();
  value(type);
  note(type);
  return true;
}

bool MethodWriter::localStore(Type) {
  const Local local = dice_.among(here_.locals);
  if (local.isReadOnly) return false;
  const bool accumulates = !isReference(local.type) && dice_.oneIn(2);
  if (accumulates) load(local);
  value(local.type);
  if (accumulates) combine(local.type);
  store(local);
  return true;
}

bool MethodWriter::newLocals(Type) {
  const Scope scope(*this);
  const size_t first = here_.locals.size();
  for (int count = dice_.between(1, 3); count > 0; --count) {
    const Type type = anyType();
    value(type);
    store(declare(type));
  }
  block();
  noteLocalsFrom(first);
  return true;
}

bool MethodWriter::branch(Type) {
  const std::string other = newLabel();
  jumpSometimes(other);
  block(2);
  if (dice_.oneIn(2)) {
    place(other);
    return true;
  }
  const std::string end = newLabel();
  emit("goto {}", end);
  place(other);
  block(2);
  place(end);
  return true;
}

bool MethodWriter::switchOnValue(Type) {
  const bool isTable = dice_.oneIn(2);
  const int count = dice_.between(1, 7);
  const int32_t first = dice_.among({0, 0, 1, -2, 1000, INT32_MIN, INT32_MAX - 7});
  std::set<int32_t> keys;
  for (int i = 0; i < count; ++i)
    keys.insert(isTable || dice_.oneIn(2) ? first + i : dice_.among({INT32_MIN, -1, 0, 40, 65536, INT32_MAX}));
  value(kInt);
  if (!dice_.oneIn(5)) {
    emit("iconst {}", dice_.among({1, 3, 7}));
    emit("iand");
    emit("iconst {}", first);
    emit("iadd");
  }
  if (dice_.oneIn(2)) disturb();

  std::vector<std::string> targets(dice_.between(1, 4));
  for (std::string& target : targets) target = newLabel();
  const std::string end = targets.emplace_back(newLabel());
  std::string cases;
  for (const int32_t key : keys) cases += fmt::format("{}: {}, ", key, dice_.among(targets));
  emit("{}switch {{ {}default: {} }}", isTable ? "table" : "lookup", cases, dice_.among(targets));
  for (size_t i = 0; i + 1 < targets.size(); ++i) {
    place(targets[i]);
    block(1);
    if (!dice_.oneIn(3)) emit("goto {}", end);
  }
  place(end);
  return true;
}

void MethodWriter::loopBody(const std::string& next, const std::string& end) {
  here_.exits.insert(here_.exits.end(), {next, end});
  block();
  place(next);
}

/// Counts up or down, perhaps at the very ends of the ints, with the test at the top or at the bottom.
bool MethodWriter::countedLoop(Type) {
  const int trips = dice_.among({1, 2, 3, 4, 9, 17});
  if (here_.hasUninitialized || !canAfford(trips * kBodyCost)) return false;
  const int stride = dice_.among({1, 1, 1, -1, -1, 2, -3, 1000});
  const int64_t span = int64_t{stride} * trips;
  const int64_t edge = stride > 0 ? INT32_MAX : INT32_MIN;
  const int64_t start = dice_.among<int64_t>({0, 0, -span, -1, edge - span, -edge - 1});
  const bool isLong = dice_.oneIn(6);
  const bool isInclusive = dice_.oneIn(3);
  const std::string_view goesOn = isInclusive      ? (stride > 0 ? "le" : "ge")
                                  : dice_.oneIn(4) ? "ne"
                                  : stride > 0     ? "lt"
                                                   : "gt";
  const std::string head = newLabel(), next = newLabel(), test = newLabel(), end = newLabel();

  const Scope scope(*this);
  // A limit that the compiler cannot know: the iteration is never negative.
  const auto bound = [&](int64_t number) {
    emit("iconst {}", number);
    if (dice_.oneIn(2)) {
      load(iteration_);
      emit("iconst 31");
      emit("ishr");
      emit("iadd");
    }
    if (isLong) emit("i2l");
    const Local local = declare(isLong ? kLong : kInt, true);
    store(local);
    return local;
  };
  const Local limit = bound(start + span - (isInclusive ? stride : 0));
  const Local counter = bound(start);
  if (dice_.oneIn(2)) emit("goto {}", test);
  here_.frequency *= trips;
  place(head);
  loopBody(next, end);
  if (isLong) {
    load(counter);
    emit("ldc {}L", stride);
    emit("ladd");
    store(counter);
  } else {
    emit("iinc {} {}", counter.slot, stride);
  }
  place(test);
  load(counter);
  load(limit);
  if (isLong) emit("lcmp");
  emit("if{}{} {}", isLong ? "" : "_icmp", goesOn, head);
  place(end);
  return true;
}

/// Walks an array by a linear index, whose range checks can be hoisted. After a change it may run off an end.
bool MethodWriter::arrayLoop(Type) {
  if (here_.hasUninitialized || !canAfford(kLongestArray * kBodyCost / 2)) return false;
  const Type type = kArrays[dice_.among(outline_.stored)];
  const bool ascends = !dice_.oneIn(3);
  const int scale = dice_.among({1, 1, 1, 2});
  const std::string head = newLabel(), next = newLabel(), end = newLabel();

  const Scope scope(*this);
  const auto define = [&](Type defined) {
    const Local local = declare(defined, true);
    store(local);
    return local;
  };
  value(type);
  const Local array = define(type);
  load(array);
  emit("arraylength");
  if (scale == 2) {
    emit("iconst_1");
    emit("ishr");
  }
  if (dice_.oneIn(4)) {
    pulse();
    emit("iadd");
  }
  if (!ascends) {
    emit("iconst_1");
    emit("isub");
  }
  const Local last = define(kInt);
  emit("iconst_0");
  if (dice_.oneIn(3)) disturb();
  const Local offset = define(kInt);
  ascends ? emit("iconst_0") : load(last);
  const Local counter = define(kInt);

  here_.frequency *= kLongestArray / 2.0;
  place(head);
  load(counter);
  if (ascends) load(last);
  emit("{} {}", ascends ? "if_icmpge" : "iflt", end);
  load(counter);
  if (scale == 2) {
    const bool shifts = dice_.oneIn(2);
    emit("iconst {}", shifts ? 1 : 2);
    emitLine(shifts ? "ishl" : "imul");
  }
  load(offset);
  emitLine(dice_.among({"iadd", "isub"}));
  const Local index = define(kInt);
  here_.locals.back().indexes = array.slot;
  if (const Type element = widened(type.substr(1)); element != kNode && dice_.oneIn(2)) {
    load(array);
    load(index);
    emit("{}aload", elementPrefixOf(type.substr(1)));
    if (const std::optional<Local> sum = findLocal(element, true)) {
      load(*sum);
      combine(element);
      store(*sum);
    } else {
      note(element);
    }
  } else {
    elementStore(kVoid);
  }
  if (dice_.oneIn(2)) loopBody(next, end);
  emit("iinc {} {}", counter.slot, ascends ? 1 : -1);
  emit("goto {}", head);
  place(end);
  return true;
}

/// Runs seldom, but long enough for on-stack replacement and for several strips between polls.
bool MethodWriter::longLoop(Type) {
  constexpr int kPeriod = 512;
  const int trips = dice_.among({8191, 8192, 8193, 17000});
  if (here_.hasUninitialized || method_.isRecursive || !canAfford(kBodyCost * trips / kPeriod)) return false;
  const std::string head = newLabel(), next = newLabel(), end = newLabel();
  const Scope scope(*this);
  load(iteration_);
  emit("iconst {}", kPeriod - 1);
  emit("iand");
  emit("ifne {}", end);
  emit("iconst_0");
  const Local counter = declare(kInt, true);
  store(counter);
  here_.frequency *= static_cast<double>(trips) / kPeriod;
  place(head);
  loopBody(next, end);
  emit("iinc {} 1", counter.slot);
  load(counter);
  emit("iconst {}", trips);
  emit("if_icmplt {}", head);
  place(end);
  return true;
}

/// A loop with two ways in.
bool MethodWriter::irreducibleLoop(Type) {
  const int trips = dice_.between(2, 5);
  if (here_.hasUninitialized || !canAfford(2 * trips * kBodyCost)) return false;
  const std::string head = newLabel(), middle = newLabel();
  const Scope scope(*this);
  emit("iconst {}", trips);
  const Local counter = declare(kInt, true);
  store(counter);
  jumpSometimes(middle);
  here_.frequency *= trips;
  place(head);
  block(2);
  place(middle);
  block(2);
  emit("iinc {} -1", counter.slot);
  load(counter);
  emit("ifgt {}", head);
  return true;
}

/// Breaks, continues or returns, perhaps with operands left on the stack.
bool MethodWriter::earlyExit(Type) {
  if (!here_.exits.empty()) {
    jumpSometimes(dice_.among(here_.exits));
    return true;
  }
  if (here_.holdsLock) return false;
  const std::string end = newLabel();
  jumpUnlessRare(end);
  returnValue();
  place(end);
  return true;
}

bool MethodWriter::tryCatch(Type) {
  // A handler starts with an empty stack.
  if (here_.hasOperands) return false;
  const std::string from = newLabel(), to = newLabel(), end = newLabel();
  place(from);
  block();
  if (dice_.oneIn(3)) rareThrow(kVoid);
  place(to);
  emit("goto {}", end);
  std::string entries;
  for (int count = dice_.between(1, 2); count > 0; --count) {
    const std::string handler = newLabel();
    const std::string_view caught =
        count == 1 && !dice_.oneIn(4)
            ? "Runtime"
            : dice_.among({"NullPointer", "Arithmetic", "IndexOutOfBounds", "ClassCast", "IllegalState"});
    entries += fmt::format("    .catch java/lang/{}Exception from {} to {} using {}\n", caught, from, to, handler);
    place(handler);
    if (dice_.oneIn(6)) {
      const Scope scope(*this);
      here_.hasOperands = true;
      here_.exits.clear();
      block(1);
      emit("athrow");
      continue;
    }
    emitLine(dice_.oneIn(2) ? "pop" : "invokestatic Main.noteThrown(Ljava/lang/Object;)V");
    block(1);
    emit("goto {}", end);
  }
  handlers_ += entries; // After those of the blocks within, which must be tried first.
  place(end);
  return true;
}

void MethodWriter::newException() {
  emit("new java/lang/IllegalStateException");
  emit("dup");
  emit("invokespecial java/lang/IllegalStateException.<init>()V");
}

bool MethodWriter::rareThrow(Type) {
  constexpr double kThrowCost = 30;
  if (!canAfford(kThrowCost)) return false;
  cost_ += kThrowCost * here_.frequency;
  const std::string end = newLabel();
  if (dice_.oneIn(3)) {
    load(iteration_);
    emit("iconst {}", dice_.among({7, 50}));
    emit("irem");
    emit("ifne {}", end);
  } else {
    jumpUnlessRare(end);
  }
  if (dice_.oneIn(8)) {
    emit("aconst_null");
  } else {
    newException();
  }
  emit("athrow");
  place(end);
  return true;
}

bool MethodWriter::locked(Type) {
  if (outline_.yields) return false;
  const std::string from = newLabel(), to = newLabel(), handler = newLabel(), end = newLabel();
  const Scope scope(*this);
  value(kNode);
  emit("dup");
  const Local lock = declare(kNode, true);
  store(lock);
  emit("monitorenter");
  here_.holdsLock = true;
  here_.exits.clear();
  place(from);
  block(2);
  if (dice_.oneIn(2)) {
    load(lock);
    emit("invokestatic java/lang/Thread.holdsLock(Ljava/lang/Object;)Z");
    note(kInt);
  }
  place(to);
  load(lock);
  emit("monitorexit");
  emit("goto {}", end);
  place(handler);
  load(lock);
  emit("monitorexit");
  emit("athrow");
  place(end);
  handlers_ += fmt::format("    .catch any from {} to {} using {}\n", from, to, handler);
  return true;
}

/// Calls a `jsr` subroutine twice.
bool MethodWriter::subroutine(Type) {
  // Verifiers disagree about a subroutine that is left by anything but its `ret`, so its body is straight code.
  if (here_.hasUninitialized || here_.depth > 0) return false;
  const std::string start = newLabel(), end = newLabel();
  emit("jsr {}", start);
  block(1);
  emit("jsr {}", start);
  emit("goto {}", end);
  place(start);
  const Scope scope(*this);
  const int address = here_.freeSlot++;
  emit("astore {}", address);
  const int fuel = std::exchange(fuel_, 0);
  statement();
  fuel_ += fuel;
  emit("ret {}", address);
  place(end);
  return true;
}

bool MethodWriter::recursion(Type) {
  if (!method_.isRecursive || !method_.relays.empty() || hasRecursed_ || here_.frequency > 1) return false;
  hasRecursed_ = true;
  const std::string end = newLabel();
  emit("iload_1");
  emit("ifle {}", end);
  arguments(method_);
  emit("invokestatic Main.{}", method_.signature());
  if (method_.result != kVoid) note(method_.result);
  place(end);
  return true;
}

} // namespace hunch::fuzz
