#include "optimizer/MethodParser.h"
#include "runtime/Intrinsics.h"
#include "runtime/Objects.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

/// The class whose mirror `node` is, if that is a constant and `new` could allocate it inline.
runtime::Class* allocatableClassOf(Compilation& compilation, Node* node) {
  const runtime::RunningScope running(compilation.thread);
  const runtime::Object* mirror = Builder::objectOf(node);
  if (!mirror) return nullptr;
  runtime::Class& type = compilation.intrinsics.classOfMirror(mirror);
  return type.file && &type != &runtime::classOf(mirror) && runtime::allocatesInline(type) ? &type : nullptr;
}

} // namespace

Node* MethodParser::expandIntrinsic(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments) {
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
    if (const Stamp& known = arguments[0]->stamp; known.isExact)
      return builder_.readConstant(BasicType::Reference, nullptr, reinterpret_cast<intptr_t>(known.type->mirrorRoot));
    Node* mirror = builder_.emit(Op::MirrorOf, Type::Ref, {builder_.classOf(arguments[0])});
    mirror->stamp = declaredStamp(*target.holder, bytecode::resultDescriptorOf(target.descriptor));
    mirror->stamp.isNonNull = true;
    return mirror;
  }
  case IdentityHash: return builder_.emit(Op::CallLeaf, result, arguments, &runtime::kIdentityHash);
  case ArrayCopy: {
    Node* copied = builder_.emit(Op::CallLeaf, Type::Int, arguments, &runtime::kTryCopyArray);
    const Test isDone = !builder_.compare(Op::Equal, copied, graph_.intConstant(0));
    return expandOrCall(isDone, target, arguments, [] { return nullptr; });
  }
  case CurrentThread: {
    Node* thread = builder_.emit(Op::LoadThread, Type::Ref);
    thread->number = offsetof(runtime::Thread, guestThread);
    return thread;
  }
  case Load:
  case Store:
  case Exchange: return expandRawAccess(intrinsic, target, arguments);
  case Fence: builder_.emit(Op::Fence, Type::Void)->isVolatile = intrinsic.isVolatile; return nullptr;
  case Leaf: return builder_.emit(Op::CallLeaf, result, arguments, intrinsic.slowPath);
  case Allocate: {
    runtime::Class* type = allocatableClassOf(builder_.compilation, arguments[1]);
    return type ? newInstance(*type) : invoke(graph_.address(&target), &target, arguments);
  }
  case Opaque: break;
  }
  fatal("an opaque method has no expansion");
}

Node* MethodParser::expandRawAccess(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments) {
  const Nodes operands = arguments.drop_front();
  const bool givesBoolean = target.resultType == BasicType::Boolean;
  const auto expand = [&] {
    if (intrinsic.kind == Intrinsic::Kind::Store)
      return builder_.access(Op::StoreRaw, target.argumentTypes[3], operands, intrinsic.isVolatile);
    if (intrinsic.kind == Intrinsic::Kind::Load) {
      Node* value = builder_.access(Op::LoadRaw, target.resultType, operands, intrinsic.isVolatile);
      return givesBoolean ? builder_.toInt(!builder_.compare(Op::Equal, value, graph_.intConstant(0))) : value;
    }
    Node* found = builder_.access(Op::ExchangeRaw, target.argumentTypes[3], operands, true);
    return givesBoolean ? builder_.toInt(builder_.compare(Op::Equal, found, operands[2])) : found;
  };
  // An offset as large as this may be a static field's address, given with its class as the base.
  const runtime::Class* baseType = operands[0]->stamp.type;
  if (baseType && baseType->isArray()) return expand();
  const Test isNear =
      builder_.compare(Op::Below, operands[1], graph_.constant(Type::Long, Intrinsic::kLowestStaticOffset));
  return expandOrCall({builder_.arithmetic(Op::Or, {isNear.condition, builder_.isNull(operands[0]).condition})}, target,
                      arguments, expand);
}

// The test is not a guard: the intrinsic may have had its effect by then, and a guard can be forced to fail.
Node* MethodParser::expandOrCall(Test isCovered, runtime::Method& target, Nodes arguments,
                                 llvm::function_ref<Node*()> expand) {
  if (isCovered.isKnown(true)) return expand();
  std::vector<Edge> edges;
  const auto finishPath = [&](Node* result) {
    edges.push_back(leave({target.resultType == BasicType::Void ? nullptr : result}));
  };
  Block* uncovered = builder_.branch(isCovered, Builder::kLikely, 1);
  finishPath(expand());
  builder_.block = uncovered;
  if (!trap(SpeculationKind::Intrinsic)) finishPath(invoke(graph_.address(&target), &target, arguments));
  return merge(std::move(edges))[0];
}

} // namespace hunch::optimizer
