// Fields, arrays, allocation, type tests and monitors.
#include "optimizer/Fold.h"
#include "optimizer/build/MethodParser.h"
#include "runtime/Engine.h"
#include "runtime/Intrinsics.h"
#include "runtime/Objects.h"
#include "runtime/Primitives.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/linking/ArrayResolution.h"

#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;
using runtime::ResumeMode;

/// What is allocated between two polls must fit in the heap's reserve, for thousands of threads together. Code that
/// defers collections polls at its entry, in each loop and at a return after calls, so each allocation counts once.
constexpr size_t kMostDeferredBytes = 16 * kKiB;
constexpr size_t kLargestDeferredBytes = kKiB;

void MethodParser::parseFieldAccess() {
  const Opcode opcode = instruction_.opcode;
  const bool isStatic = opcode == Opcode::Getstatic || opcode == Opcode::Putstatic;
  const bool isStore = opcode == Opcode::Putstatic || opcode == Opcode::Putfield;
  const BasicType type = bytecode::basicTypeOf(pool().descriptorOf(instruction_.operand));
  const runtime::Field* field = runtime::peekField(method_, opcode, instruction_.operand);
  if (field ? isStatic && !requireInitialized(*field->holder) : trap(SpeculationKind::Unresolved)) return;

  Node* offset = field ? nullptr : callLinker(runtime::kLinkField, Type::Long);
  Node* value = isStore ? builder_.narrow(pop(type), type) : nullptr;
  Node* object = isStatic ? nullptr : requireNonNull(pop());
  llvm::SmallVector<Node*, 3> inputs;
  if (object || !field) inputs.push_back(object ? object : graph_.zero(Type::Ref));
  if (offset) inputs.push_back(offset);
  if (value) inputs.push_back(value);

  if (!field) {
    // The field may turn out to be volatile.
    Node* access = builder_.access(isStore ? Op::StoreRaw : Op::LoadRaw, type, inputs, true);
    if (!isStore) push(access);
  } else if (isStore) {
    noteOrigin(builder_.emit(Op::StoreField, Type::Void, inputs, field))->isVolatile = field->flags.isVolatile();
  } else {
    push(loadField(*field, object));
  }
}

Node* MethodParser::foldField(const runtime::Field& field, Node* object) {
  if (object && unrefined(object)->is(Op::Box) && field.holder == unrefined(object)->type)
    return unrefined(object)->inputs[0];
  const bool hasKnownHolder = object
                                  ? unrefined(object)->is(Op::Object) && object->stamp.type->isSubtypeOf(*field.holder)
                                  : field.holder->isInitialized();
  if (!hasKnownHolder) return nullptr;
  const bool isTrustedFinal = field.flags.isFinal() && (!object || field.holder->trustsFinalFields);
  const std::optional<std::string_view> promise = field.isStable ? runtime::labelOf(field) : std::nullopt;
  const bool isStable = field.isStable && flags_.FoldStableFields && (!promise || mayBet(SpeculationKind::StableField));
  const runtime::Assumption* assumption = nullptr;
  if (!isTrustedFinal && !isStable) {
    if (!flags_.FoldUnchangedFields || !mayBet(SpeculationKind::UnchangedField)) return nullptr;
    Compilation& compilation = builder_.compilation;
    if (runtime::countsAsUnchanged(field)) {
      assumption = &field.isUnchanged;
    } else if (object && compilation.intrinsics.watchField) {
      const runtime::RunningScope running(compilation.thread);
      assumption = compilation.intrinsics.watchField(compilation.thread, field, Builder::objectOf(object));
    }
    if (!assumption) return nullptr;
  }
  Node* value = builder_.readConstant(field.type, object, field.offset);
  if (isStable && value->is(Op::Object)) value->number = static_cast<int64_t>(field.descriptor.find_first_not_of('['));
  if ((isStable || assumption) && value->isConstant(0)) return nullptr;
  if (isStable && promise) recordBet(SpeculationKind::StableField, field.qualifiedName() + " has been set", *promise);
  if (assumption)
    assume(SpeculationKind::UnchangedField, *assumption, field.qualifiedName() + " has not been rewritten",
           field.qualifiedName() + " may be rewritten");
  return value;
}

Node* MethodParser::loadField(const runtime::Field& field, Node* object) {
  if (Node* constant = foldField(field, object)) return constant;
  Node* load = builder_.emit(Op::LoadField, typeOf(field.type), object ? Nodes(object) : Nodes(), &field);
  load->isVolatile = field.flags.isVolatile();
  load->stamp = declaredStamp(*field.holder, field.descriptor);
  return load;
}

Node* MethodParser::checkIndex(Node* array, Node* index) {
  array = requireNonNull(array);
  Node* length = builder_.lengthOf(array);
  require(builder_.compare(Op::Below, index, length), SpeculationKind::InRange,
          [&] { raise(runtime::kThrowIndexOutOfBounds, {index, length}); });
  return array;
}

void MethodParser::parseElementLoad(BasicType type) {
  Node* index = pop();
  push(loadElement(type, checkIndex(pop(), index), index));
}

Node* MethodParser::loadElement(BasicType type, Node* array, Node* index) {
  const Node* constant = unrefined(array);
  const bool isStable = constant->is(Op::Object) && constant->number > 0;
  if (isStable && index->isConstant() && index->number >= 0 && index->number < builder_.lengthOf(array)->number) {
    Node* value =
        builder_.readConstant(type, array, heap::kArrayElementsOffset + (index->number * bytecode::sizeInBytes(type)));
    if (value->is(Op::Object)) value->number = std::max(value->number, constant->number - 1);
    if (!value->isConstant(0)) return value;
  }
  Node* element = builder_.access(Op::LoadElement, type, {array, index});
  if (type == BasicType::Reference && array->stamp.type) element->stamp = declaredStamp(array->stamp.type->component);
  return element;
}

void MethodParser::parseElementStore(BasicType type) {
  Node* value = pop(type);
  Node* index = pop();
  Node* array = checkIndex(pop(), index);
  if (type == BasicType::Reference) checkStore(array, value);
  if (type == BasicType::Byte && !value->isConstant(0) && !value->isConstant(1)) {
    // One instruction serves byte and boolean arrays, and a boolean keeps only the lowest bit.
    const Test isBoolean = builder_.hasClass(array, method_.holder->engine->arrayClass(BasicType::Boolean));
    Node* mask =
        builder_.emit(Op::Select, Type::Int, {isBoolean.condition, graph_.intConstant(1), graph_.intConstant(-1)});
    value = builder_.arithmetic(Op::And, {value, mask});
  }
  noteOrigin(builder_.access(Op::StoreElement, type, {array, index, builder_.narrow(value, type)}));
}

void MethodParser::checkStore(Node* array, Node* value) {
  if (value->isNull()) return;
  // What was just read from an array can go back into it.
  const Node* origin = unrefined(value);
  if (origin->is(Op::LoadElement) && unrefined(origin->inputs[0]) == unrefined(array)) return;
  if (!array->stamp.isExact) array = betOnProfiledType(array);
  const auto askRuntime = [&] {
    Node* accepts = builder_.emit(Op::CallLeaf, Type::Int, {array, value}, &runtime::kAcceptsElement);
    return !builder_.compare(Op::Equal, accepts, graph_.intConstant(0));
  };
  const bool knowsComponent = array->stamp.isExact && array->stamp.type->isArray();
  require(knowsComponent ? builder_.isNullOrInstance(value, *array->stamp.type->component) : askRuntime(),
          SpeculationKind::StoreAccepted, [&] { raise(runtime::kThrowArrayStore, {builder_.classOf(value)}); });
}

void MethodParser::parseNew() {
  runtime::Class* type = runtime::peekClass(*method_.holder, instruction_.operand);
  if (!type ? trap(SpeculationKind::Unresolved) : !type->isInitialized() && trap(SpeculationKind::Uninitialized))
    return;
  if (type && runtime::allocatesInline(*type)) return push(newInstance(*type));
  Node* object = callLinker(runtime::kLinkAndNewInstance, Type::Ref);
  object->stamp = {type, type != nullptr, true};
  push(object);
}

bool MethodParser::mayDeferCollection(size_t bytes) {
  if (bytes > kLargestDeferredBytes || builder_.deferredBytes + bytes > kMostDeferredBytes) return false;
  builder_.deferredBytes += bytes;
  return flags_.DeferCollections && builder_.compilation.assumeThroughout(
                                        SpeculationKind::HeapHasRoom, method_.holder->engine->heapHasRoom(),
                                        [] { return "memory has never run out"; }, [] { return "memory ran out"; });
}

Node* MethodParser::noteOrigin(Node* node) {
  graph_.origins.push_back({{&version_, bci()}, callerState_});
  node->origin = graph_.origins.size();
  return node;
}

Node* MethodParser::allocate(Op op, runtime::Class& type, Nodes inputs) {
  Node* object = graph_.newNode(op, Type::Ref, inputs);
  object->type = &type;
  object->stamp = {&type, true, true};
  noteOrigin(object);
  return object->has(kCalls) ? emitThrowing(object, ResumeMode::Execute) : builder_.emit(object);
}

Node* MethodParser::newInstance(runtime::Class& type) {
  return allocate(mayDeferCollection(type.instanceSize) ? Op::NewYoung : Op::New, type, {});
}

Node* MethodParser::newArray(runtime::Class& type, Node* length) {
  const bool isDeferred = length->isConstant() && length->number >= 0 &&
                          mayDeferCollection(heap::arraySize(type.elementSize, static_cast<int32_t>(length->number)));
  return allocate(isDeferred ? Op::NewYoung : Op::NewArray, type, {length});
}

void MethodParser::parseNewArray() {
  runtime::Class* type = runtime::peekArrayClass(method_, bci());
  if (!type && trap(SpeculationKind::Unresolved)) return;
  const size_t dimensions = instruction_.opcode == Opcode::Multianewarray ? instruction_.operand2 : 1;
  Node* length = pop(dimensions);
  Node* array = nullptr;
  if (type && dimensions == 1) {
    require(!builder_.compare(Op::Less, length, graph_.intConstant(0)), SpeculationKind::InRange,
            [&] { raise(runtime::kThrowNegativeSize, {length}); });
    array = newArray(*type, length);
  } else {
    array = callLinker(runtime::kLinkAndNewArray, Type::Ref, Nodes(slots_).slice(depth_, dimensions));
  }
  array->stamp = {type, type != nullptr, true};
  push(array);
}

Node* MethodParser::betOnProfiledType(Node* object) {
  const profile::ProfileSnapshot::Types types = profile_.typesAt(bci());
  if (!flags_.UseTypeProfile || !mayBet(SpeculationKind::ProfiledType) || types.receivers.size() != 1) return object;
  runtime::Class& type = *types.receivers[0].type;
  if (!object->stamp.isNonNull || (object->stamp.type && !type.isSubtypeOf(*object->stamp.type))) return object;
  guard(builder_.hasClass(object, type), SpeculationKind::ProfiledType,
        fmt::format("{} all {} times", type.externalName(), types.total));
  return learn(object, {&type, true, true});
}

void MethodParser::parseTypeTest() {
  const bool isCast = instruction_.opcode == Opcode::Checkcast;
  Node* object = pop();
  runtime::Class* type = runtime::peekClass(*method_.holder, instruction_.operand);
  if (object->isNull()) return push(isCast ? object : graph_.intConstant(0));
  if (!type) {
    // Null passes without resolving the class, and may be all that ever comes here.
    if (mayBet(SpeculationKind::Unresolved)) {
      guard(builder_.isNull(object), SpeculationKind::Unresolved);
      return push(graph_.zero(isCast ? Type::Ref : Type::Int));
    }
    Node* isInstance = callLinker(runtime::kLinkAndTestType, Type::Int, {object});
    return push(isCast ? object : isInstance);
  }

  const bool isDecided = object->stamp.isExact || (object->stamp.type && object->stamp.type->isSubtypeOf(*type));
  const profile::ProfileSnapshot::Types types = profile_.typesAt(bci());
  if (!isDecided && flags_.UseTypeProfile) {
    if (types.nulls == 0 && types.total > 0 && mayBet(SpeculationKind::NonNull)) object = requireNonNull(object);
    if (!type->isLeaf()) object = betOnProfiledType(object);
  }
  if (!isCast) return push(builder_.toInt(builder_.isInstance(object, *type)));
  require(builder_.isNullOrInstance(object, *type), SpeculationKind::CastSucceeds,
          [&] { raise(runtime::kThrowClassCast, {builder_.classOf(object), graph_.address(type)}); });
  push(learn(object, {type, type->isLeaf()}));
}

void MethodParser::parseMonitor() {
  Node* object = requireNonNull(pop());
  if (instruction_.opcode == Opcode::Monitorenter)
    builder_.emit(Op::Lock, Type::Void, {object})->state = frameState(ResumeMode::AfterCall);
  else
    emitThrowing(graph_.newNode(Op::Unlock, Type::Void, {object}), ResumeMode::AfterCall);
}

void MethodParser::lockForMethod(Nodes arguments) {
  lockedObject_ = method_.isStatic() ? builder_.mirrorOf(*method_.holder) : arguments[0];
  builder_.emit(Op::Lock, Type::Void, {lockedObject_})->state = frameState(ResumeMode::Execute);
}

void MethodParser::unlockForMethod() {
  // This fails only if the method has released its own lock. The state is never resumed but to unwind.
  Node* unlock = builder_.emit(Op::Unlock, Type::Void, {lockedObject_});
  unlock->state = newFrame(Slots(code_.maxLocals), nullptr, ResumeMode::AtEntry);
  if (caller_) caller_->routeExceptions(unlock);
}

} // namespace hunch::optimizer
