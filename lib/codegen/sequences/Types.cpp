// Type tests and dispatch. Class::isSubtypeOf and Class::select are their twins.
#include "codegen/Sequences.h"

#include <bit>

namespace hunch::codegen {

namespace {

using enum Comparison;
using enum Variable::Kind;
using runtime::InterfaceEntry;

/// A member of a class or of one of its tables.
Memory metadata(Variable base, size_t offset, Storage storage = Storage::I64) {
  return {{base, static_cast<int32_t>(offset)}, storage, {Region::Kind::Constant}};
}

/// The entry of the class's interface table at which a search for `interface` starts. It nearly always ends there too.
Variable locateFirstEntry(Emitter& emitter, Variable type, const Class& interface) {
  static_assert(std::has_single_bit(sizeof(InterfaceEntry)));
  const Variable entry = emitter.temporary(Word);
  emitter.move(entry, metadata(type, offsetof(Class, interfaceMask), Storage::U32));
  emitter.compute(Operation::And, entry, static_cast<int32_t>(interface.interfaceHash));
  emitter.compute(Operation::ShiftLeft, entry, std::countr_zero(sizeof(InterfaceEntry)));
  emitter.compute(Operation::Add, entry, metadata(type, offsetof(Class, interfaceTable)));
  return entry;
}

} // namespace

Operand findSupertype(Emitter& emitter, const Operand& type, const Class& wanted) {
  if (wanted.isLeaf()) return type;
  const Variable actual = emitter.temporary(Word);
  emitter.move(actual, type);
  if (wanted.depth < Class::kDisplaySize)
    return metadata(actual, offsetof(Class, display) + (wanted.depth * sizeof(Class*)));

  const Symbol symbol = Symbol::of(wanted);
  if (!wanted.isInterface()) {
    emitter.when({actual, NotEqual, symbol, Odds::Unusual},
                 [&] { emitter.callLeaf(actual, runtime::kFindSupertype, actual, symbol); });
    return actual;
  }
  const size_t flag =
      offsetof(Class, hasDisplacedInterface) + (wanted.interfaceHash % sizeof(Class::hasDisplacedInterface));
  const Variable found = locateFirstEntry(emitter, actual, wanted);
  emitter.move(found, metadata(found, offsetof(InterfaceEntry, interface)));
  emitter.when({found, NotEqual, symbol, Odds::Unusual}, [&] {
    emitter.when({metadata(actual, flag, Storage::U8), NotEqual, 0, Odds::Unusual},
                 [&] { emitter.callLeaf(found, runtime::kFindSupertype, actual, symbol); });
  });
  return found;
}

void checkElement(Emitter& emitter, Variable array, Variable value, Label refused) {
  const Variable wanted = emitter.temporary(Word);
  const Variable actual = emitter.temporary(Word);
  const Variable depth = emitter.temporary(Word);
  const Label accepted = emitter.newLabel();
  emitter.move(wanted, classOf(array));
  emitter.jumpIf({wanted, Equal, Symbol::of(emitter.target.arrayClassOf(BasicType::Reference)), Odds::Even}, accepted);
  emitter.move(wanted, metadata(wanted, offsetof(Class, component)));
  emitter.move(actual, classOf(value));
  emitter.when({actual, NotEqual, wanted, Odds::Even}, [&] {
    emitter.move(depth, metadata(wanted, offsetof(Class, depth), Storage::U32));
    emitter.when({depth, Below, static_cast<int32_t>(Class::kDisplaySize), Odds::Even}, [&] {
      Memory ancestor = metadata(actual, offsetof(Class, display));
      ancestor.address.index = depth;
      ancestor.address.scale = sizeof(Class*);
      emitter.jumpIf({ancestor, NotEqual, wanted, Odds::Rare}, refused);
      emitter.jump(accepted);
    });
    const Variable isSubtype = depth.as(Int);
    emitter.callLeaf(isSubtype, runtime::kIsSubtype, actual, wanted);
    emitter.jumpIf({isSubtype, Equal, 0, Odds::Rare}, refused);
  });
  emitter.bind(accepted);
}

Variable selectMethod(Emitter& emitter, const Operand& type, const Method& method) {
  const size_t slot = method.tableIndex * sizeof(Method*);
  const Variable result = emitter.temporary(Word);
  emitter.move(result, type);
  if (!method.holder->isInterface()) {
    emitter.move(result, metadata(result, sizeof(Class) + slot));
    return result;
  }
  const Label done = emitter.newLabel();
  const Variable entry = locateFirstEntry(emitter, result, *method.holder);
  emitter.when({metadata(entry, offsetof(InterfaceEntry, interface)), NotEqual, Symbol::of(*method.holder), Odds::Rare},
               [&] {
                 emitter.callLeaf(result, runtime::kSelectMethod, result, Symbol::of(method));
                 emitter.jump(done);
               });
  emitter.move(result, metadata(entry, offsetof(InterfaceEntry, methods)));
  emitter.move(result, metadata(result, slot));
  emitter.bind(done);
  return result;
}

void loadMirror(Emitter& emitter, Variable mirror, const Operand& type) {
  const Variable root = emitter.temporary(Word);
  emitter.move(root, type);
  emitter.move(root, metadata(root, offsetof(Class, mirrorRoot)));
  emitter.move(mirror, metadata(root, 0, Storage::Reference));
}

void loadGuestThread(Emitter& emitter, Variable guest) {
  const Variable identity = emitter.temporary(Word);
  emitter.move(identity, threadMember(offsetof(runtime::ThreadRegisters, guest), Storage::I64));
  emitter.move(guest, Memory{{identity, offsetof(runtime::GuestThread, current)},
                             Storage::Reference,
                             {Region::Kind::Thread},
                             Ordering::Pinned});
}

} // namespace hunch::codegen
