#include "optimizer/intrinsics/Intrinsics.h"

#include "optimizer/Fold.h"
#include "optimizer/build/Allocator.h"
#include "optimizer/build/calls/CallEmitter.h"
#include "optimizer/intrinsics/Copies.h"
#include "optimizer/intrinsics/RawAccess.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

Node* longConstant(Builder& builder, int64_t value) { return builder.graph.constant(Type::Long, value); }

Node* loadFromClassOf(Builder& builder, Node* object, BasicType type, int64_t offset) {
  Node* address = builder.arithmetic(Op::Add, {builder.classOf(object), longConstant(builder, offset)});
  return builder.access(Op::LoadRaw, type, {builder.graph.zero(Type::Ref), address});
}

Node* expandExact(const IntrinsicCall& call) {
  Builder& builder = call.scope.builder;
  const MathFunction test = call.intrinsic.function;
  const Op op = test == MathFunction::AddOverflows        ? Op::Add
                : test == MathFunction::SubtractOverflows ? Op::Sub
                                                          : Op::Mul;
  return call.expandOrCall(!builder.isNonZero(builder.emit(Op::Math, Type::Int, call.arguments, test)),
                           [&] { return builder.arithmetic(op, call.arguments); });
}

Node* expandGetClass(const IntrinsicCall& call) {
  Builder& builder = call.scope.builder;
  Node* object = call.arguments[0];
  if (object->stamp.isExact) return call.scope.view.constants.mirrorOf(*object->stamp.type);
  Node* mirror = builder.emit(Op::MirrorOf, Type::Ref, {builder.classOf(object)});
  mirror->stamp = call.resultStamp();
  mirror->stamp.isNonNull = true;
  return mirror;
}

Node* expandIdentityHash(Builder& builder, Node* object) {
  const auto askRuntime = [&] {
    return builder.emit(Op::CallLeaf, Type::Int, {object}, Helper{&runtime::kIdentityHash});
  };
  if (!object->stamp.isNonNull) return askRuntime();
  Node* mark = builder.access(Op::LoadRaw, BasicType::Int, {object, longConstant(builder, heap::kMarkOffset)});
  Node* hash = builder.arithmetic(Op::UShr, {mark, builder.graph.intConstant(heap::kHashShift)});
  Block* hasNone = builder.branch(builder.isNonZero(hash), 100, 1);
  std::vector<Edge> edges = {leave(builder, {hash})};
  builder.block = hasNone;
  Node* drawn = askRuntime();
  edges.push_back(leave(builder, {drawn}));
  return merge(builder, std::move(edges))[0];
}

std::optional<Node*> expandCallerClass(const Scope& scope) {
  for (const Scope* caller = scope.caller; caller; caller = caller->caller)
    if (!scope.view.classes.isPlumbing(caller->method)) return scope.view.constants.mirrorOf(*caller->method.holder);
  return std::nullopt;
}

Node* expandNewArray(const IntrinsicCall& call) {
  Scope& scope = call.scope;
  const runtime::Class* component = scope.view.constants.classNamedBy(call.arguments[0]);
  runtime::Class* type = component ? scope.view.classes.arrayClassOf(*component) : nullptr;
  if (!type) return call.attempt();
  Node* length = call.arguments[1];
  return call.expandOrCall(!scope.builder.compare(Op::Less, length, scope.graph.intConstant(0)),
                           [&] { return Allocator(scope).newArray(*type, length); });
}

std::optional<Node*> expandArrayLength(const IntrinsicCall& call) {
  Builder& builder = call.scope.builder;
  Node* object = call.arguments[0];
  if (object->isNull() || (object->stamp.isExact && !object->stamp.type->isArray())) return std::nullopt;
  return call.expandOrCall(!builder.isNull(object), [&] {
    Node* component = loadFromClassOf(builder, object, BasicType::Long, offsetof(runtime::Class, component));
    return call.expandOrCall(builder.isNonZero(component), [&] { return builder.lengthOf(object); });
  });
}

std::optional<Node*> expandAllocate(const IntrinsicCall& call) {
  runtime::Class* type = call.scope.view.constants.classNamedBy(call.arguments[1]);
  if (!type) return call.attempt();
  if (!call.scope.view.classes.allocatesRawInline(*type)) return std::nullopt;
  return Allocator(call.scope).newInstance(*type);
}

Node* expandWideChar(Builder& builder, Nodes arguments) {
  Node* index = builder.emit(Op::Convert, Type::Long, {arguments[1]});
  Node* offset = builder.arithmetic(
      Op::Add, {builder.arithmetic(Op::Add, {index, index}), longConstant(builder, heap::kArrayElementsOffset)});
  return arguments.size() > 2 ? builder.access(Op::StoreRaw, BasicType::Char, {arguments[0], offset, arguments[2]})
                              : builder.access(Op::LoadRaw, BasicType::Char, {arguments[0], offset});
}

Node* loadReferent(const IntrinsicCall& call) {
  Node* referent = call.scope.builder.emit(Op::LoadField, Type::Ref, {call.arguments[0]},
                                           NamedField{call.target.holder->findField("referent")});
  referent->isVolatile = true;
  return referent;
}

Node* expandRootConstructor(const IntrinsicCall& call) {
  Builder& builder = call.scope.builder;
  Node* object = call.arguments[0];
  if (object->stamp.isExact)
    return object->stamp.type->hasFinalizer ? CallEmitter(call.scope).invoke(call.target.main, {object}) : nullptr;
  Node* hasFinalizer = loadFromClassOf(builder, object, BasicType::Byte, offsetof(runtime::Class, hasFinalizer));
  return call.expandOrCall(!builder.isNonZero(hasFinalizer), [] { return nullptr; });
}

} // namespace

std::optional<Node*> expandIntrinsic(const IntrinsicCall& call) {
  using enum codegen::Intrinsic::Kind;
  Scope& scope = call.scope;
  Builder& builder = scope.builder;
  const Nodes arguments = call.arguments;
  const Type result = typeOf(call.target.resultType);
  switch (call.intrinsic.kind) {
  case Math: return builder.emit(Op::Math, result, arguments, call.intrinsic.function);
  case Exact: return expandExact(call);
  case Bitcast: return builder.emit(Op::Bitcast, result, arguments);
  case FirstArgument: return arguments[0];
  case GetClass: return expandGetClass(call);
  case IdentityHash: return expandIdentityHash(builder, arguments[0]);
  case Attempt: return call.attempt();
  case Leaf: return call.leaf();
  case CopyArray: return expandArrayCopy(call);
  case Clone: return expandClone(scope, arguments[0]);
  case CallerClass: return expandCallerClass(scope);
  case Box: {
    Node* box = Allocator(scope).box(*call.target.holder, builder.narrow(arguments[0], call.target.argumentTypes[0]));
    return box ? std::optional(box) : std::nullopt;
  }
  case IsInstance: {
    runtime::Class* type = scope.view.constants.classNamedBy(arguments[0]);
    return type && !type->isPrimitive() ? builder.toInt(builder.isInstance(arguments[1], *type)) : call.leaf();
  }
  case NewArray: return expandNewArray(call);
  case Allocate: return expandAllocate(call);
  case CurrentThread: {
    Node* thread = builder.emit(Op::GuestThread, Type::Ref);
    thread->stamp.isNonNull = true; // A thread has its object even while that is being constructed.
    return thread;
  }
  case ArrayLength: return expandArrayLength(call);
  case Load:
  case Store:
  case Exchange: return expandRawAccess(call);
  case WideChar: return expandWideChar(builder, arguments);
  case Fence: builder.emit(Op::Fence, Type::Void)->isVolatile = call.intrinsic.isVolatile; return nullptr;
  case Prelude:
    builder.emit(Op::CallLeaf, Type::Void, {arguments[1]}, Helper{call.intrinsic.slowPath});
    return CallEmitter(scope).invoke(call.target.main, arguments);
  case Power:
    if (!arguments[1]->isConstant(std::bit_cast<int64_t>(2.0))) return call.leaf();
    return builder.arithmetic(Op::Mul, {arguments[0], arguments[0]});
  case Referent: return loadReferent(call);
  case RefersTo: return builder.toInt(builder.compare(Op::Equal, loadReferent(call), arguments[1]));
  case Construct: return expandRootConstructor(call);
  case KeepAlive:
    if (!unrefined(arguments[0])->isFloating()) builder.emit(Op::KeepAlive, Type::Void, arguments);
    return nullptr;
  }
  fatal("an intrinsic has no expansion");
}

} // namespace hunch::optimizer
