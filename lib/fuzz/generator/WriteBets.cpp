// The shapes that partial escape analysis, lock coarsening and the bets on fields look for.

#include "fuzz/generator/MethodWriter.h"

namespace hunch::fuzz {

/// Jumps on most iterations, but never so long that the other way is pruned.
void MethodWriter::jumpUnlessOccasional(const std::string& label) {
  load(iteration_);
  emit("iconst {}", dice_.among({7, 15, 63}));
  emit("iand");
  emit("iconst {}", dice_.between(0, 3));
  emit("if_icmpne {}", label);
}

/// An object escapes now and then, perhaps to be changed through its other name, or gives way to one that has.
bool MethodWriter::occasionalEscape(Type) {
  const std::optional<Local> local = findLocal(kNode, dice_.oneIn(2));
  if (!local) return false;
  const std::string end = newLabel();
  jumpUnlessOccasional(end);
  if (!local->isReadOnly && dice_.oneIn(3)) {
    pooledNode();
    replaceNull();
    store(*local);
  } else {
    load(*local);
    emit("putstatic Main.{} {}", fieldName(kNode), kNode);
    if (dice_.oneIn(2)) {
      emit("getstatic Main.{} {}", fieldName(kNode), kNode);
      leaf(kInt);
      emit("putfield Node.{} I", fieldName(kInt));
    }
  }
  place(end);
  return true;
}

/// A local takes a new object that is made from its old one, as an accumulator in a loop does.
bool MethodWriter::carriedObject(Type) {
  const std::optional<Local> local = findLocal(kNode, true);
  if (!local || !canAfford(25)) return false;
  cost_ += 25 * here_.frequency;
  const std::string_view name = dice_.oneIn(4) ? dice_.among(outline_.classes) : "Node";
  emit("new {}", name);
  emit("dup");
  load(*local);
  emit("getfield Node.{} I", fieldName(kInt));
  leaf(kInt);
  emit("iadd");
  emit("invokespecial {}.<init>(I)V", name);
  if (dice_.oneIn(4)) {
    emit("dup");
    dice_.oneIn(2) ? load(*local) : emit("dup");
    emit("putfield Node.{} {}", fieldName(kNode), kNode);
  }
  store(*local);
  return true;
}

/// Two boxes, on either side of the edge of those that are shared, which live across other code and are then compared.
bool MethodWriter::boxes(Type) {
  if (!canAfford(80) || here_.hasUninitialized) return false;
  cost_ += 80 * here_.frequency;
  const Scope scope(*this);
  const Type type = dice_.among({kInt, kLong});
  const std::string_view name = type == kInt ? "java/lang/Integer" : "java/lang/Long";
  const auto box = [&] { emit("invokestatic {0}.valueOf({1})L{0};", name, type); };
  const auto unbox = [&] { emit("invokevirtual {}.{}Value(){}", name, type == kInt ? "int" : "long", type); };
  const Local first{kNode, here_.freeSlot++};
  const Local second{kNode, here_.freeSlot++};
  load(iteration_);
  emit("iconst {}", dice_.among({3, 255}));
  emit("iand");
  emit("iconst {}", dice_.among({-130, -1, 126}));
  emit("iadd");
  convert(kInt, type);
  box();
  emit("dup");
  store(first);
  if (!dice_.oneIn(3)) {
    unbox();
    box();
  }
  store(second);

  const Local counter = declare(kInt, true);
  const std::string again = newLabel(), kept = newLabel(), different = newLabel();
  emit("iconst {}", dice_.between(0, 2));
  store(counter);
  place(again);
  if (dice_.oneIn(2)) jumpUnlessOccasional(kept);
  load(second);
  unbox();
  load(counter);
  convert(kInt, type);
  emit("{}add", prefixOf(type));
  box();
  if (dice_.oneIn(4)) {
    emit("dup");
    emit("putstatic Main.box Ljava/lang/Object;");
  }
  store(second);
  place(kept);
  emit("iinc {} -1", counter.slot);
  load(counter);
  emit("ifge {}", again);

  block(2);
  if (dice_.oneIn(2)) jumpUnlessRare(different);
  dice_.oneIn(4) ? emit("getstatic Main.box Ljava/lang/Object;") : load(first);
  load(second);
  emit("if_acmpne {}", different);
  emit("iconst_1");
  note(kInt);
  place(different);
  load(second);
  unbox();
  note(type);
  return true;
}

bool MethodWriter::adjacentLocks(Type) {
  if (outline_.yields) return false;
  const Scope scope(*this);
  emit("getstatic Main.pool [LNode;");
  emit("iconst {}", dice_.between(0, 3));
  emit("aaload");
  const Local lock = declare(kNode, true);
  store(lock);
  for (int count = dice_.between(2, 3); count > 0; --count) {
    load(lock);
    emit("monitorenter");
    load(lock);
    leaf(kInt);
    emit("putfield Node.{} I", fieldName(kInt));
    load(lock);
    emit("monitorexit");
    if (dice_.oneIn(3)) observation(kVoid);
  }
  load(lock);
  emit("invokestatic java/lang/Thread.holdsLock(Ljava/lang/Object;)Z");
  note(kInt);
  return true;
}

/// A field that only an initializer has written, until the program changes.
bool MethodWriter::setting(Type type) {
  if (type == kNode) {
    emit("getstatic Main.chosen LNode;");
  } else if (type != kInt) {
    return false;
  } else if (dice_.oneIn(2)) {
    emit("getstatic Main.setting I");
  } else {
    dice_.oneIn(2) ? emit("getstatic Main.chosen LNode;") : value(kNode);
    emit("getfield Node.seed I");
  }
  return true;
}

bool MethodWriter::rewriteSetting(Type) {
  const std::string end = newLabel();
  jumpUnlessRare(end);
  switch (dice_.between(0, 2)) {
  case 0:
    leaf(kInt);
    emit("putstatic Main.setting I");
    break;
  case 1:
    leaf(kNode);
    emit("putstatic Main.chosen LNode;");
    break;
  default:
    emit("getstatic Main.chosen LNode;");
    leaf(kInt);
    emit("putfield Node.seed I");
  }
  place(end);
  return true;
}

} // namespace hunch::fuzz
