#include "optimizer/Fold.h"
#include "optimizer/build/MethodParser.h"
#include "runtime/Engine.h"
#include "runtime/Intrinsics.h"
#include "runtime/Objects.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

/// The class whose mirror `node` is, if that is a constant.
runtime::Class* classNamedBy(Compilation& compilation, Node* node) {
  const runtime::RunningScope running(compilation.thread);
  const runtime::Object* mirror = Builder::objectOf(node);
  return mirror ? &compilation.intrinsics.classOfMirror(mirror) : nullptr;
}

/// The field that a raw access is to, if its base and offset tell.
const runtime::Field* fieldAt(const Node* base, const Node* offset, BasicType type) {
  if (!base->stamp.type || !base->stamp.isNonNull || !offset->isConstant() || type == BasicType::Boolean)
    return nullptr;
  for (const runtime::Field* field : instanceFieldsOf(*base->stamp.type))
    if (field->offset == offset->number && field->type == type && !field->isUnchanged.holds()) return field;
  return nullptr;
}

} // namespace

std::optional<Node*> MethodParser::expandIntrinsic(const Intrinsic& intrinsic, runtime::Method& target,
                                                   Nodes arguments) {
  using enum Intrinsic::Kind;
  const Type result = typeOf(target.resultType);
  switch (intrinsic.kind) {
  case Math: {
    Node* node = graph_.newNode(Op::Math, result, arguments);
    node->number = static_cast<int64_t>(intrinsic.function);
    return builder_.emit(node);
  }
  case Bitcast: return builder_.emit(Op::Bitcast, result, arguments);
  case GetClass: {
    if (const Stamp& known = arguments[0]->stamp; known.isExact) return builder_.mirrorOf(*known.type);
    Node* mirror = builder_.emit(Op::MirrorOf, Type::Ref, {builder_.classOf(arguments[0])});
    mirror->stamp = declaredStamp(*target.holder, bytecode::resultDescriptorOf(target.descriptor));
    mirror->stamp.isNonNull = true;
    return mirror;
  }
  case IdentityHash: return expandIdentityHash(arguments[0]);
  case Attempt: return expandAttempt(intrinsic, target, arguments);
  case CopyArray: return expandArrayCopy(intrinsic, target, arguments);
  case CallerClass:
    for (const MethodParser* scope = caller_; scope; scope = scope->caller_)
      if (!builder_.compilation.intrinsics.isPlumbing(scope->method_)) return builder_.mirrorOf(*scope->method_.holder);
    return std::nullopt;
  case Clone: return expandClone(arguments[0]);
  case Box: return expandBox(*target.holder, builder_.narrow(arguments[0], target.argumentTypes[0]));
  case IsInstance: {
    runtime::Class* type = classNamedBy(builder_.compilation, arguments[0]);
    if (!type || type->isPrimitive()) return expandLeaf(intrinsic, target, arguments);
    return builder_.toInt(builder_.isInstance(arguments[1], *type));
  }
  case NewArray: return expandNewArray(intrinsic, target, arguments);
  case CurrentThread: {
    Node* guest = builder_.emit(Op::LoadThread, Type::Long);
    guest->number = offsetof(runtime::ThreadRegisters, guest);
    static_assert(offsetof(runtime::GuestThread, object) == 0);
    return builder_.access(Op::LoadRaw, BasicType::Reference, {graph_.zero(Type::Ref), guest});
  }
  case Load:
  case Store:
  case Exchange: return expandRawAccess(intrinsic, target, arguments);
  case WideChar: {
    Node* index = builder_.emit(Op::Convert, Type::Long, {arguments[1]});
    Node* offset = builder_.arithmetic(Op::Add, {builder_.arithmetic(Op::Add, {index, index}),
                                                 graph_.constant(Type::Long, int64_t{heap::kArrayElementsOffset})});
    if (result == Type::Void)
      return builder_.access(Op::StoreRaw, BasicType::Char, {arguments[0], offset, arguments[2]});
    return builder_.access(Op::LoadRaw, BasicType::Char, {arguments[0], offset});
  }
  case Fence: builder_.emit(Op::Fence, Type::Void)->isVolatile = intrinsic.isVolatile; return nullptr;
  case Leaf: return expandLeaf(intrinsic, target, arguments);
  case Allocate: {
    runtime::Class* type = classNamedBy(builder_.compilation, arguments[1]);
    if (!type) return expandAttempt(intrinsic, target, arguments);
    if (!runtime::allocatesRawInline(*type)) return std::nullopt;
    return newInstance(*type);
  }
  case Power:
    if (!arguments[1]->isConstant(std::bit_cast<int64_t>(2.0))) return expandLeaf(intrinsic, target, arguments);
    return builder_.arithmetic(Op::Mul, {arguments[0], arguments[0]});
  case Referent:
  case RefersTo: {
    Node* referent = builder_.emit(Op::LoadField, Type::Ref, {arguments[0]}, target.holder->findField("referent"));
    referent->isVolatile = true;
    return intrinsic.kind == Referent ? referent : builder_.toInt(builder_.compare(Op::Equal, referent, arguments[1]));
  }
  case Construct: return expandRootConstructor(target, arguments[0]);
  case KeepAlive:
    if (!unrefined(arguments[0])->has(kFloating)) builder_.emit(Op::KeepAlive, Type::Void, arguments);
    return nullptr;
  }
  fatal("an intrinsic has no expansion");
}

Node* MethodParser::expandRootConstructor(runtime::Method& target, Node* object) {
  const Stamp& known = object->stamp;
  if (known.isExact)
    return known.type->hasFinalizer ? invoke(graph_.address(&target), &target.main, {object}) : nullptr;
  Node* flagAddress =
      builder_.arithmetic(Op::Add, {builder_.classOf(object),
                                    graph_.constant(Type::Long, int64_t{offsetof(runtime::Class, hasFinalizer)})});
  Node* hasFinalizer = builder_.access(Op::LoadRaw, BasicType::Byte, {graph_.zero(Type::Ref), flagAddress});
  return expandOrCall(!builder_.isNonZero(hasFinalizer), target, {object}, [] { return nullptr; });
}

Node* MethodParser::expandAttempt(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments) {
  const Nodes passed = arguments.drop_front(intrinsic.ignoresReceiver ? 1 : 0);
  if (target.resultType == BasicType::Void) {
    const Test isDone = builder_.isNonZero(builder_.emit(Op::CallLeaf, Type::Int, passed, intrinsic.slowPath));
    return expandOrCall(isDone, target, arguments, [] { return nullptr; });
  }
  if (target.resultType == BasicType::Int) {
    Node* count = builder_.emit(Op::CallLeaf, Type::Int, passed, intrinsic.slowPath);
    return expandOrCall(builder_.isNonZero(count), target, arguments, [&] { return count; }, false);
  }
  Node* made = builder_.emit(Op::CallLeaf, Type::Ref, passed, intrinsic.slowPath);
  made->stamp = declaredStamp(*target.holder, bytecode::resultDescriptorOf(target.descriptor));
  return expandOrCall(!builder_.isNull(made), target, arguments, [&] { return made; }, false);
}

Node* MethodParser::expandLeaf(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments) {
  const Type result = typeOf(target.resultType);
  const bool isOnConstants =
      llvm::all_of(arguments, [](Node* argument) { return unrefined(argument)->is(Op::Object); });
  if (isOnConstants && intrinsic.slowPath->effects == runtime::SlowPath::Effects::Pure && result == Type::Int &&
      arguments.size() <= 2) {
    runtime::Thread& thread = builder_.compilation.thread;
    const runtime::RunningScope running(thread);
    void* function = const_cast<void*>(intrinsic.slowPath->function);
    runtime::Object* first = Builder::objectOf(arguments[0]);
    using Unary = int32_t (*)(runtime::Thread&, runtime::Object*);
    using Binary = int32_t (*)(runtime::Thread&, runtime::Object*, runtime::Object*);
    return graph_.intConstant(arguments.size() == 1
                                  ? reinterpret_cast<Unary>(function)(thread, first)
                                  : reinterpret_cast<Binary>(function)(thread, first, Builder::objectOf(arguments[1])));
  }
  Node* hasNull = graph_.boolConstant(false);
  for (Node* argument : arguments)
    if (intrinsic.refusesNull && argument->result == Type::Ref)
      hasNull = builder_.arithmetic(Op::Or, {builder_.isNull(argument).condition, hasNull});
  return expandOrCall(!Test{hasNull}, target, arguments, [&] {
    return builder_.emit(Op::CallLeaf, result, arguments.drop_front(intrinsic.ignoresReceiver ? 1 : 0),
                         intrinsic.slowPath);
  });
}

Node* MethodParser::expandIdentityHash(Node* object) {
  const auto askRuntime = [&] { return builder_.emit(Op::CallLeaf, Type::Int, {object}, &runtime::kIdentityHash); };
  if (!object->stamp.isNonNull) return askRuntime();
  Node* mark =
      builder_.access(Op::LoadRaw, BasicType::Int, {object, graph_.constant(Type::Long, int64_t{heap::kMarkOffset})});
  Node* hash = builder_.arithmetic(Op::UShr, {mark, graph_.intConstant(heap::kHashShift)});
  Block* hasNone = builder_.branch(builder_.isNonZero(hash), 100, 1);
  std::vector<Edge> edges = {leave({hash})};
  builder_.block = hasNone;
  Node* drawn = askRuntime();
  edges.push_back(leave({drawn}));
  return merge(std::move(edges))[0];
}

std::optional<Node*> MethodParser::expandBox(runtime::Class& type, Node* value) {
  if (!flags_.EliminateAutoBox || !type.boxCache.array || !type.isInitialized()) return std::nullopt;
  Node* shared =
      builder_.readConstant(BasicType::Reference, nullptr, reinterpret_cast<intptr_t>(type.boxCache.array.address()));
  if (shared->isNull() || !mayDeferCollection(type.instanceSize)) return std::nullopt;
  Node* box = allocate(Op::Box, type, {value, shared});
  box->number = builder_.lengthOf(shared)->number;
  return box;
}

Node* MethodParser::expandNewArray(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments) {
  const runtime::Class* component = classNamedBy(builder_.compilation, arguments[0]);
  if (runtime::Class* type = component ? component->arrayClass.load() : nullptr)
    return expandOrCall(!builder_.compare(Op::Less, arguments[1], graph_.intConstant(0)), target, arguments,
                        [&] { return newArray(*type, arguments[1]); });
  Node* array = builder_.emit(Op::CallLeaf, Type::Ref, arguments, intrinsic.slowPath);
  return expandOrCall(!builder_.isNull(array), target, arguments, [&] { return array; }, false);
}

Node* MethodParser::expandRawAccess(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments) {
  const Nodes operands = arguments.drop_front();
  const bool givesBoolean = target.resultType == BasicType::Boolean;
  const bool isStore = intrinsic.kind == Intrinsic::Kind::Store;
  if (intrinsic.releases) builder_.emit(Op::Fence, Type::Void);
  const BasicType type = isStore ? target.argumentTypes[3] : target.resultType;
  if (const runtime::Field* field =
          intrinsic.kind != Intrinsic::Kind::Exchange ? fieldAt(operands[0], operands[1], type) : nullptr) {
    Node* access =
        isStore ? builder_.emit(Op::StoreField, Type::Void, {operands[0], builder_.narrow(operands[2], type)}, field)
                : builder_.emit(Op::LoadField, typeOf(type), {operands[0]}, field);
    access->isVolatile = intrinsic.isVolatile;
    return access;
  }
  // Only an access with no object can be to a mapped file. The error is thrown at once where a handler waits for it,
  // and otherwise at the next poll or return, which leaves loops free of tests.
  const bool mayFault =
      !operands[0]->stamp.isNonNull && operands.back()->result != Type::Ref && type != BasicType::Reference;
  const bool isChecked = mayFault && catchesAccessFaults();
  graph_.mayHaveFaulted |= mayFault && !isChecked;
  const auto access = [&] {
    if (isStore) return builder_.access(Op::StoreRaw, type, operands, intrinsic.isVolatile);
    if (intrinsic.kind == Intrinsic::Kind::Load) {
      // A volatile load is made even if its value is not used.
      Node* value = builder_.access(Op::LoadRaw, target.resultType, operands, intrinsic.isVolatile || isChecked);
      return givesBoolean ? builder_.toInt(!builder_.compare(Op::Equal, value, graph_.intConstant(0))) : value;
    }
    Node* found = builder_.access(Op::ExchangeRaw, target.argumentTypes[3], operands, true);
    return givesBoolean ? builder_.toInt(builder_.compare(Op::Equal, found, operands[2])) : found;
  };
  const auto expand = [&] {
    Node* result = access();
    if (isChecked) checkAccess();
    return result;
  };
  // An offset as large as this may be a static field's address, given with its class as the base.
  const runtime::Class* baseType = operands[0]->stamp.type;
  if (baseType && baseType->isArray()) return expand();
  const Test isNear =
      builder_.compare(Op::Below, operands[1], graph_.constant(Type::Long, Intrinsic::kLowestStaticOffset));
  return expandOrCall({builder_.arithmetic(Op::Or, {isNear.condition, builder_.isNull(operands[0]).condition})}, target,
                      arguments, expand);
}

bool MethodParser::catchesAccessFaults() const {
  // Throwable is left out, since every try-with-resources names it.
  constexpr std::string_view kNames[] = {"java/lang/InternalError", "java/lang/VirtualMachineError", "java/lang/Error"};
  for (const bytecode::ExceptionHandler& handler : code_.handlers)
    if (handler.covers(bci()) && handler.catchType != 0 &&
        llvm::is_contained(kNames, pool().className(handler.catchType)))
      return true;
  return caller_ && caller_->catchesAccessFaults();
}

void MethodParser::checkAccess() {
  builder_.emit(Op::Fence, Type::Void);
  Node* hasFaulted = builder_.emit(Op::LoadThread, Type::Int);
  hasFaulted->number = offsetof(runtime::ThreadRegisters, hasFaultedAccess);
  Block* succeeded = builder_.branch(builder_.isNonZero(hasFaulted), 1, Builder::kLikely);
  raise(runtime::kThrowAccessFault);
  builder_.block = succeeded;
}

// The test is not a guard: the intrinsic may have had its effect by then, and a guard can be forced to fail.
Node* MethodParser::expandOrCall(Test isCovered, runtime::Method& target, Nodes arguments,
                                 llvm::function_ref<Node*()> expand, bool rare) {
  if (isCovered.isKnown(true)) return expand();
  std::vector<Edge> edges;
  const auto finishPath = [&](Node* result) {
    edges.push_back(leave({target.resultType == BasicType::Void ? nullptr : result}));
  };
  Block* uncovered = builder_.branch(isCovered, Builder::kLikely, 1);
  finishPath(expand());
  builder_.block = uncovered;
  if (!rare || !trap(SpeculationKind::Intrinsic)) finishPath(invoke(graph_.address(&target), &target.main, arguments));
  return merge(std::move(edges))[0];
}

} // namespace hunch::optimizer
