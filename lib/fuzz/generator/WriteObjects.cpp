// Objects, arrays and calls.
#include "fuzz/generator/MethodWriter.h"

#include <algorithm>

namespace hunch::fuzz {

namespace {

constexpr int kDeepestRecursion = 3;

} // namespace

/// One of the objects that the program has set up. A place sees one, two or four of them, and perhaps later the others,
/// among which are null and an instance of the class that is loaded late.
void MethodWriter::pooledNode() {
  emit("getstatic Main.pool [LNode;");
  if (dice_.oneIn(2)) {
    emit("iconst {}", dice_.between(0, 3));
  } else {
    load(iteration_);
    emit("iconst {}", dice_.among({1, 1, 3}));
    emit("iand");
  }
  if (dice_.oneIn(3)) {
    pulse();
    emit("iconst {}", dice_.between(1, 4));
    emit("imul");
    emit("iadd");
  }
  emit("aaload");
}

/// A null from the heap would make most of a method throw on every call.
void MethodWriter::replaceNull() {
  const std::string end = newLabel();
  emit("dup");
  emit("ifnonnull {}", end);
  emit("pop");
  leaf(kNode);
  place(end);
}

void MethodWriter::arrayAndIndex(Type array) {
  std::optional<Local> counter;
  for (const Local& local : here_.locals)
    for (const Local& indexed : here_.locals)
      if (local.indexes == indexed.slot && indexed.type == array && !dice_.oneIn(4)) counter = local;
  if (counter) {
    load({array, *counter->indexes});
    load(*counter);
  } else {
    value(array);
    if (dice_.oneIn(2)) {
      emit("iconst {}", dice_.between(0, kShortestArray - 1));
    } else {
      value(kInt);
      emit("iconst {}", kShortestArray - 1);
      emit("iand");
    }
  }
  if (dice_.oneIn(6)) disturb();
}

void MethodWriter::arguments(const Callee& callee) {
  load(iteration_);
  for (const Type& parameter : callee.parameters) {
    if (!callee.isRecursive || &parameter != callee.parameters.data()) {
      value(parameter);
    } else if (&callee != &method_) {
      emit("iconst {}", dice_.between(0, kDeepestRecursion));
    } else {
      emit("iload_1");
      emit("iconst_1");
      emit("isub");
    }
  }
}

bool MethodWriter::allocation(Type type) {
  if (!isReference(type) || !canAfford(20)) return false;
  cost_ += 20 * here_.frequency;
  if (type == kNode) {
    const Scope scope(*this);
    here_.hasUninitialized = true;
    const std::string_view name = dice_.among(outline_.classes);
    emit("new {}", name);
    emit("dup");
    value(kInt);
    emit("invokespecial {}.<init>(I)V", name);
    return true;
  }
  const bool isNested = dice_.oneIn(10);
  if (isNested) emit("iconst_2");
  emit("iconst {}", dice_.between(kShortestArray, kShortestArray + 3));
  if (dice_.oneIn(6)) {
    pulse();
    emit("iconst {}", dice_.among({-9, -3, 9}));
    emit("imul");
    emit("iadd");
  }
  if (!isNested) {
    emitLine(newArrayInstruction(type));
    return true;
  }
  emit("multianewarray [{} 2", type);
  emit("iconst_1");
  emit("aaload");
  return true;
}

bool MethodWriter::fieldLoad(Type type) {
  const std::optional<Type> stored = storedTypeFor(type);
  if (!stored) return false;
  if (dice_.oneIn(4)) {
    emit("getstatic Main.{} {}", fieldName(*stored), *stored);
  } else {
    value(kNode);
    emit("getfield Node.{} {}", fieldName(*stored), *stored);
  }
  if (type == kNode) replaceNull();
  return true;
}

bool MethodWriter::elementLoad(Type type) {
  const std::optional<Type> stored = storedTypeFor(type);
  if (!stored) return false;
  const Type array = kArrays[std::ranges::find(kStoredTypes, *stored) - kStoredTypes];
  if (type == kInt && dice_.oneIn(8)) {
    value(array);
    emit("arraylength");
    return true;
  }
  arrayAndIndex(array);
  emit("{}aload", elementPrefixOf(*stored));
  if (type == kNode) replaceNull();
  return true;
}

bool MethodWriter::typeTest(Type type) {
  if (type != kInt) return false;
  const Type tested = dice_.oneIn(5) ? kArrays[dice_.among(outline_.stored)] : kNode;
  value(tested);
  if (dice_.oneIn(4))
    emit("invokestatic java/lang/Thread.holdsLock(Ljava/lang/Object;)Z");
  else if (isArray(tested))
    emit("instanceof {}", dice_.among({"[I", "[LLeft;", "[Ljava/lang/Object;", "java/lang/Cloneable"}));
  else
    emit("instanceof {}", dice_.oneIn(4) ? dice_.among({"Marker", "Late"}) : dice_.among(outline_.classes));
  return true;
}

bool MethodWriter::cast(Type type) {
  if (!isReference(type)) return false;
  if (isArray(type)) {
    value(type);
    emit("invokevirtual {}.clone()Ljava/lang/Object;", type);
    emit("checkcast {}", type);
    cost_ += 50 * here_.frequency;
    return true;
  }
  // The first of the pool is a Left, so this fails only after a change.
  emit("getstatic Main.pool [LNode;");
  pulse();
  emit("iconst {}", dice_.between(1, 7));
  emit("imul");
  emit("aaload");
  if (dice_.oneIn(2)) emit("checkcast {}", dice_.among({"Marker", "Callable"}));
  emit("checkcast {}", dice_.among({"Left", "Node"}));
  return true;
}

/// For `kVoid`, a statement.
bool MethodWriter::call(Type type) {
  if (outline_.callees.empty() || isArray(type)) return false;
  const Callee& callee =
      dice_.oneIn(2) ? outline_.callees.back() : outline_.callees[dice_.bits() % outline_.callees.size()];
  const bool fits = type == kVoid || (type == kNode ? callee.result == kNode : callee.result != kVoid);
  if (!fits || !canAfford(callee.cost)) return false;
  cost_ += callee.cost * here_.frequency;
  if (callee.isVirtual) value(kNode);
  arguments(callee);
  emit("{}.{}",
       callee.isVirtual ? dice_.among({"invokevirtual Node", "invokevirtual Base", "invokeinterface Callable"})
                        : "invokestatic Main",
       callee.signature());
  if (type == kVoid && callee.result != kVoid) dice_.oneIn(5) ? drop(callee.result) : note(callee.result);
  if (type != kVoid && type != kNode) convert(callee.result, type);
  return true;
}

/// Loads and initializes a class that overrides methods, beneath the frames that have assumed that none does.
bool MethodWriter::lateClassUse(Type type) {
  if (type != kInt && type != kNode) return false;
  const std::string usual = newLabel();
  const std::string end = newLabel();
  jumpUnlessRare(usual);
  emitLine(type == kInt ? "getstatic Late.count I" : "invokestatic Late.make()LNode;");
  emit("goto {}", end);
  place(usual);
  leaf(type);
  place(end);
  return true;
}

bool MethodWriter::fieldStore(Type) {
  const Type type = storedType();
  const bool isStatic = dice_.oneIn(4);
  if (!isStatic) value(kNode);
  value(widened(type));
  emit("{}.{} {}", isStatic ? "putstatic Main" : "putfield Node", fieldName(type), type);
  return true;
}

bool MethodWriter::elementStore(Type) {
  Type array = kArrays[dice_.among(outline_.stored)];
  for (const Local& local : here_.locals)
    if (isArray(local.type) && dice_.oneIn(2)) array = local.type;
  const Type element = array.substr(1);
  arrayAndIndex(array);
  const bool updates = element != kNode && dice_.oneIn(3);
  if (updates) {
    emit("dup2");
    emit("{}aload", elementPrefixOf(element));
  }
  value(widened(element));
  if (updates) combine(widened(element));
  emit("{}astore", elementPrefixOf(element));
  return true;
}

bool MethodWriter::arrayCopy(Type) {
  const Type array = kArrays[dice_.among(outline_.stored)];
  for (int side = 0; side < 2; ++side) {
    value(array);
    emit("iconst {}", dice_.between(0, 1));
  }
  emit("iconst {}", dice_.between(0, kShortestArray - 1));
  if (dice_.oneIn(3)) disturb();
  emit("invokestatic java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V");
  return true;
}

/// Objects that live for one block, and are likely to be replaced by scalars.
bool MethodWriter::localObject(Type) {
  if (!canAfford(60)) return false;
  const Scope scope(*this);
  const size_t first = here_.locals.size();
  for (int count = dice_.among({1, 1, 2}); count > 0; --count) {
    const Type type = dice_.oneIn(4) ? kArrays[dice_.among(outline_.stored)] : kNode;
    {
      const Scope operands(*this);
      if (!allocation(type)) leaf(type);
    }
    store(declare(type, dice_.oneIn(2)));
  }
  for (int count = dice_.between(1, 4); count > 0; --count) {
    if (dice_.oneIn(3))
      (this->*dice_.among({&MethodWriter::fieldStore, &MethodWriter::rareEscape, &MethodWriter::occasionalEscape}))(
          kVoid);
    statement();
  }
  noteLocalsFrom(first);
  return true;
}

bool MethodWriter::rareEscape(Type) {
  const std::optional<Local> local = findLocal(kNode);
  if (!local) return false;
  const std::string end = newLabel();
  jumpUnlessRare(end);
  load(*local);
  emit("putstatic Main.{} {}", fieldName(kNode), kNode);
  place(end);
  return true;
}

} // namespace hunch::fuzz
