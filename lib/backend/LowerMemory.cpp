#include "backend/Lowering.h"

#include <llvm/IR/MDBuilder.h>

namespace hunch::backend {

using ir::BasicType;
using ir::Op;
using llvm::AtomicOrdering;
using llvm::LLVMContext;
using runtime::Class;
using runtime::ThreadRegisters;

namespace {

/// The address space of the `gs` segment, which is based at the thread.
constexpr unsigned kThreadSpace = 256;

template <class Instruction>
Instruction* tagged(Instruction* access, llvm::MDNode* aliasing) {
  access->setMetadata(LLVMContext::MD_tbaa, aliasing);
  return access;
}

} // namespace

Lowering::Place Lowering::placeOf(const Node& access) {
  if (access.is(Op::LoadField) || access.is(Op::StoreField)) {
    const runtime::Field& field = *access.field;
    Value* slot = field.isStatic() ? builder_.CreateIntToPtr(address(field.staticAddress()), builder_.getPtrTy())
                                   : fieldAddress(input(access, 0), field.offset);
    return {slot, field.type, aliasClass(field)};
  }
  if (access.is(Op::LoadElement) || access.is(Op::StoreElement))
    return placeOfElement(access.memoryType, input(access, 0), input(access, 1));
  Value* offset = input(access, 1);
  return {access.inputs[0]->isNull() ? builder_.CreateIntToPtr(offset, builder_.getPtrTy())
                                     : builder_.CreatePtrAdd(input(access, 0), offset),
          access.memoryType, nullptr};
}

Lowering::Place Lowering::placeOfElement(BasicType type, Value* array, Value* index) {
  Value* elements = fieldAddress(array, heap::kArrayElementsOffset);
  Value* position = builder_.CreateZExt(index, builder_.getInt64Ty(), "", true);
  return {builder_.CreateInBoundsGEP(storageTypeOf(type), elements, position), type,
          aliasClass(bytecode::nameOf(type) + llvm::Twine("[]"))};
}

void Lowering::lowerCopy(const Node& node) {
  const Place from = placeOfElement(node.memoryType, input(node, 0), input(node, 1));
  const Place to = placeOfElement(node.memoryType, input(node, 2), input(node, 3));
  Value* bytes = builder_.CreateMul(builder_.CreateZExt(input(node, 4), builder_.getInt64Ty()),
                                    builder_.getInt64(bytecode::sizeInBytes(node.memoryType)));
  const runtime::SlowPath& mover =
      node.memoryType == BasicType::Reference ? runtime::kMoveReferences : runtime::kMoveBytes;
  tagged(callLeaf(mover, builder_.getVoidTy(), {to.address, from.address, bytes}), to.aliasing);
}

llvm::Value* Lowering::lowerAccess(const Node& node) {
  const Place place = placeOf(node);
  llvm::Type* stored = storageTypeOf(place.type);
  const llvm::Align alignment(place.aliasing || node.isVolatile ? bytecode::sizeInBytes(place.type) : 1);
  const AtomicOrdering ordering = node.isVolatile ? AtomicOrdering::SequentiallyConsistent : AtomicOrdering::NotAtomic;
  if (!node.has(ir::kWrites)) {
    llvm::LoadInst* load = tagged(builder_.CreateAlignedLoad(stored, place.address, alignment), place.aliasing);
    load->setAtomic(ordering);
    return widen(load, place.type);
  }

  Value* value = builder_.CreateTruncOrBitCast(valueOf(node.inputs.back()), stored);
  Value* found = nullptr;
  if (node.is(Op::ExchangeRaw)) {
    Value* exchange = builder_.CreateAtomicCmpXchg(place.address, input(node, 2), value, alignment, ordering, ordering);
    found = builder_.CreateExtractValue(exchange, 0);
  } else {
    tagged(builder_.CreateAlignedStore(value, place.address, alignment), place.aliasing)->setAtomic(ordering);
  }
  if (place.type == BasicType::Reference && place.address->getType() == reference_) markCard(node, place.address);
  return found;
}

void Lowering::markCard(const Node& store, Value* address) {
  if (store.inputs.back()->isNull() || youngObjects_.contains(store.inputs[0])) return;
  const auto mark = [&] { return builder_.CreateCall(cardMarkPlaceholder(module_), {address}); };
  // With no object, a raw access is to a static field, which is a root.
  if (store.is(Op::StoreRaw) || store.is(Op::ExchangeRaw))
    choose(builder_.CreateIsNotNull(input(store, 0)), mark, nullptr);
  else
    mark();
}

llvm::Value* Lowering::lowerAllocation(const Node& node) {
  constexpr size_t kTop = offsetof(ThreadRegisters, buffer.top);
  const Class& type = *node.type;
  Value* length = type.isArray() ? input(node, 0) : nullptr;
  Value* size = builder_.getInt64(type.instanceSize);
  if (length) {
    Value* elements =
        builder_.CreateMul(builder_.CreateZExt(length, size->getType()), builder_.getInt64(type.elementSize));
    size = builder_.CreateAdd(elements, builder_.getInt64(heap::kArrayElementsOffset + heap::kObjectAlignment - 1));
    size = builder_.CreateAnd(size, ~(heap::kObjectAlignment - 1));
  }
  // The buffer is read by volatile loads, so that LLVM never takes one object for a pointer into the one before.
  Value* top = loadThread(reference_, kTop);
  Value* end = builder_.CreatePtrAdd(top, size);
  const auto bump = [&] {
    storeThread(kTop, end);
    tagged(builder_.CreateStore(builder_.getInt64(heap::freshHeader(type)), top), aliasClass("header"));
    if (length) tagged(builder_.CreateStore(length, fieldAddress(top, heap::kArrayLengthOffset)), aliasClass("length"));
    builder_.CreateCall(publishPlaceholder(module_));
    return top;
  };
  const auto refill = [&] {
    if (!node.state)
      return callRuntime(node, runtime::kNewYoung, reference_,
                         {address(&type), length ? length : builder_.getInt32(0)});
    return length ? callRuntime(node, runtime::kNewArray, reference_, {address(&type), length})
                  : callRuntime(node, runtime::kNewInstance, reference_, {address(&type)});
  };
  Value* object =
      choose(builder_.CreateICmpULE(end, loadThread(reference_, offsetof(ThreadRegisters, buffer.end))), bump, refill);
  const auto* knownSize = llvm::dyn_cast<llvm::ConstantInt>(size);
  if (knownSize && knownSize->getZExtValue() < heap::kLargeObjectBytes) youngObjects_.insert(&node);
  return object;
}

llvm::Value* Lowering::lowerBox(const Node& node) {
  const runtime::Field& field = *ir::instanceFieldsOf(*node.type)[0];
  Value* number = input(node, 0);
  Value* index = builder_.CreateSub(builder_.CreateSExt(number, builder_.getInt64Ty()),
                                    builder_.getInt64(node.type->boxCache.lowest));
  const auto allocate = [&] {
    Value* box = lowerAllocation(node);
    Value* stored = builder_.CreateTrunc(number, storageTypeOf(field.type));
    tagged(builder_.CreateStore(stored, fieldAddress(box, field.offset)), aliasClass(field));
    builder_.CreateCall(publishPlaceholder(module_));
    return box;
  };
  const auto share = [&] {
    Value* slot =
        builder_.CreateInBoundsGEP(reference_, fieldAddress(input(node, 1), heap::kArrayElementsOffset), index);
    return tagged(builder_.CreateLoad(reference_, slot), aliasClass("shared box"));
  };
  return choose(builder_.CreateICmpUGE(index, builder_.getInt64(node.number)), allocate, share, 1);
}

llvm::Value* Lowering::tryLocking(const Node& node) {
  constexpr size_t kTop = offsetof(ThreadRegisters, heldLocks.top);
  const bool locks = node.is(Op::Lock);
  Value* object = input(node, 0);
  Value* top = loadThread(builder_.getPtrTy(), kTop);
  const auto entry = [&](int index) { return builder_.CreateGEP(reference_, top, builder_.getInt64(index)); };
  const auto held = [&](int index) { return builder_.CreateLoad(reference_, entry(index), true); };
  const auto refuse = [&] { return builder_.getFalse(); };
  const auto record = [&] {
    if (locks) builder_.CreateStore(object, top, true);
    storeThread(kTop, entry(locks ? 1 : -1));
    return builder_.getTrue();
  };
  const auto change = [&] {
    Value* mark = fieldAddress(object, heap::kMarkOffset);
    Value* unlocked = builder_.CreateAnd(builder_.CreateLoad(builder_.getInt32Ty(), mark, true), ~heap::kLockMask);
    Value* locked = builder_.CreateOr(unlocked, heap::kThinLocked);
    constexpr AtomicOrdering kOrdering = AtomicOrdering::SequentiallyConsistent;
    Value* exchange = builder_.CreateAtomicCmpXchg(mark, locks ? unlocked : locked, locks ? locked : unlocked,
                                                   llvm::Align(4), kOrdering, kOrdering);
    return choose(builder_.CreateExtractValue(exchange, 1), record, refuse);
  };
  // A lock that is taken again at once changes only the list.
  if (locks)
    return choose(
        builder_.CreateICmpNE(top, loadThread(builder_.getPtrTy(), offsetof(ThreadRegisters, heldLocks.limit))),
        [&] { return choose(builder_.CreateICmpNE(held(-1), object), change, record, 10); }, refuse);
  // Below the first entry lies a null.
  const auto release = [&] {
    Value* outer = held(-2);
    return choose(
        builder_.CreateIsNull(outer), change,
        [&] { return choose(builder_.CreateICmpEQ(outer, object), record, refuse, 1); }, 10);
  };
  return choose(builder_.CreateICmpEQ(held(-1), object), release, refuse);
}

llvm::Value* Lowering::lowerMetadataQuery(const Node& node) {
  Value* subject = input(node, 0);
  llvm::Type* word = builder_.getInt64Ty();
  switch (node.op) {
  case Op::ClassOf: return loadClass(subject);
  case Op::MirrorOf: return loadRoot(loadMetadata(word, subject, offsetof(Class, mirrorRoot)));
  case Op::InstanceOf:
    return choose(
        builder_.CreateIsNotNull(subject), [&] { return isSubtype(loadClass(subject), *node.type); },
        [&] { return builder_.getFalse(); }, 10);
  case Op::Length: {
    llvm::LoadInst* length =
        builder_.CreateLoad(builder_.getInt32Ty(), fieldAddress(subject, heap::kArrayLengthOffset));
    length->setMetadata(LLVMContext::MD_range,
                        llvm::MDBuilder(context_).createRange(llvm::APInt(32, 0), llvm::APInt::getSignedMinValue(32)));
    return tagged(length, aliasClass("length"));
  }
  default: break;
  }
  const runtime::Method& method = *node.method;
  const size_t slot = method.tableIndex * sizeof(runtime::Method*);
  if (!method.holder->isInterface()) return loadMetadata(word, subject, sizeof(Class) + slot);
  Value* entry = firstInterfaceEntry(subject, *method.holder);
  return choose(
      builder_.CreateICmpEQ(loadMetadata(word, entry, offsetof(runtime::InterfaceEntry, interface)),
                            address(method.holder)),
      [&] { return loadMetadata(word, loadMetadata(word, entry, offsetof(runtime::InterfaceEntry, methods)), slot); },
      [&] { return callLeaf(runtime::kSelectMethod, word, {subject, address(&method)}); });
}

llvm::Value* Lowering::loadClass(Value* object) {
  llvm::LoadInst* shape = builder_.CreateLoad(builder_.getInt32Ty(), fieldAddress(object, heap::kShapeOffset));
  return builder_.CreateZExt(tagged(shape, aliasClass("header")), builder_.getInt64Ty());
}

llvm::Value* Lowering::isSubtype(Value* type, const Class& wanted) {
  llvm::Type* word = builder_.getInt64Ty();
  const auto isWanted = [&](Value* other) { return builder_.CreateICmpEQ(other, address(&wanted)); };
  if (wanted.isLeaf()) return isWanted(type);
  if (wanted.depth < Class::kDisplaySize)
    return isWanted(loadMetadata(word, type, offsetof(Class, display) + (wanted.depth * sizeof(Class*))));

  const auto search = [&] {
    return builder_.CreateIsNotNull(callLeaf(runtime::kIsSubtype, builder_.getInt32Ty(), {type, address(&wanted)}));
  };
  if (!wanted.isInterface()) return choose(isWanted(type), [&] { return builder_.getTrue(); }, search, 10);
  // An empty entry ends the search as surely as the right one.
  Value* first = loadMetadata(word, firstInterfaceEntry(type, wanted), offsetof(runtime::InterfaceEntry, interface));
  const auto unlessEmpty = [&] {
    return choose(builder_.CreateIsNull(first), [&] { return builder_.getFalse(); }, search, 10);
  };
  return choose(isWanted(first), [&] { return builder_.getTrue(); }, unlessEmpty, 10);
}

llvm::Value* Lowering::firstInterfaceEntry(Value* type, const Class& interface) {
  Value* index = builder_.CreateAnd(loadMetadata(builder_.getInt32Ty(), type, offsetof(Class, interfaceMask)),
                                    interface.interfaceHash);
  Value* offset = builder_.CreateMul(builder_.CreateZExt(index, builder_.getInt64Ty()),
                                     builder_.getInt64(sizeof(runtime::InterfaceEntry)));
  return builder_.CreateAdd(loadMetadata(builder_.getInt64Ty(), type, offsetof(Class, interfaceTable)), offset);
}

llvm::Value* Lowering::loadMetadata(llvm::Type* type, Value* address, size_t offset) {
  Value* pointer = builder_.CreateIntToPtr(address, builder_.getPtrTy());
  llvm::LoadInst* load = builder_.CreateLoad(type, fieldAddress(pointer, static_cast<int64_t>(offset)));
  load->setMetadata(LLVMContext::MD_invariant_load, llvm::MDNode::get(context_, {}));
  return load;
}

// A root always holds the same object. The statepoint rewrite drops the claim that it always holds the same bits.
llvm::Value* Lowering::loadRoot(Value* root) {
  auto* load = llvm::cast<llvm::LoadInst>(loadMetadata(reference_, root, 0));
  load->setMetadata(LLVMContext::MD_nonnull, llvm::MDNode::get(context_, {}));
  return load;
}

llvm::Value* Lowering::fieldAddress(Value* object, int64_t offset) {
  return offset == 0 ? object : builder_.CreateInBoundsPtrAdd(object, builder_.getInt64(offset));
}

llvm::Value* Lowering::threadField(size_t offset) {
  return builder_.CreateIntToPtr(builder_.getInt64(offset), builder_.getPtrTy(kThreadSpace));
}

llvm::Value* Lowering::loadThread(llvm::Type* type, size_t offset) {
  return tagged(builder_.CreateLoad(type, threadField(offset), true), aliasClass("thread"));
}

void Lowering::storeThread(size_t offset, Value* value) {
  tagged(builder_.CreateStore(value, threadField(offset), true), aliasClass("thread"));
}

llvm::MDNode* Lowering::aliasClass(const runtime::Field& field) {
  // Names are not unique among loaders.
  return aliasClass(field.name + llvm::Twine("@") + llvm::Twine::utohexstr(reinterpret_cast<uintptr_t>(&field)));
}

llvm::MDNode* Lowering::aliasClass(const llvm::Twine& name) {
  llvm::MDBuilder metadata(context_);
  llvm::MDNode* type = metadata.createTBAAScalarTypeNode(name.str(), metadata.createTBAARoot("hunch"));
  return metadata.createTBAAStructTagNode(type, type, 0);
}

llvm::Type* Lowering::storageTypeOf(BasicType type) {
  return ir::typeOf(type) == ir::Type::Int ? builder_.getIntNTy(8 * bytecode::sizeInBytes(type))
                                           : typeOf(ir::typeOf(type));
}

llvm::Value* Lowering::widen(Value* stored, BasicType type) {
  if (ir::typeOf(type) != ir::Type::Int) return stored;
  return builder_.CreateIntCast(stored, builder_.getInt32Ty(), type == BasicType::Byte || type == BasicType::Short);
}

} // namespace hunch::backend
