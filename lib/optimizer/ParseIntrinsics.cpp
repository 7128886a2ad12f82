#include "optimizer/Intrinsics.h"
#include "optimizer/MethodParser.h"

namespace hunch::optimizer {

using namespace ir;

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
  case ArrayCopy: expandArrayCopy(target, arguments); return nullptr;
  case CurrentThread: {
    Node* thread = builder_.emit(Op::LoadThread, Type::Ref);
    thread->number = offsetof(runtime::Thread, guestThread);
    return thread;
  }
  case Load: {
    const bool isBoolean = target.resultType == BasicType::Boolean;
    Node* value = builder_.access(Op::LoadRaw, target.resultType, arguments.drop_front(), intrinsic.isVolatile);
    return isBoolean ? builder_.toInt(!builder_.compare(Op::Equal, value, graph_.intConstant(0))) : value;
  }
  case Store:
    return builder_.access(Op::StoreRaw, target.argumentTypes[3], arguments.drop_front(), intrinsic.isVolatile);
  case Exchange: {
    Node* found = builder_.access(Op::ExchangeRaw, target.argumentTypes[3], arguments.drop_front(), true);
    if (target.resultType != BasicType::Boolean) return found;
    return builder_.toInt(builder_.compare(Op::Equal, found, arguments[3]));
  }
  case Fence: builder_.emit(Op::Fence, Type::Void)->isVolatile = intrinsic.isVolatile; return nullptr;
  case Leaf: return builder_.emit(Op::CallLeaf, result, arguments, intrinsic.slowPath);
  case Runtime: return callRuntime(*intrinsic.slowPath, result, arguments);
  case Opaque: break;
  }
  fatal("an opaque method has no expansion");
}

void MethodParser::expandArrayCopy(runtime::Method& target, Nodes arguments) {
  Node* copied = builder_.emit(Op::CallLeaf, Type::Int, arguments, &runtime::kTryCopyArray);
  const Test succeeded = !builder_.compare(Op::Equal, copied, graph_.intConstant(0));
  // Not a guard: one that is forced to fail would have the interpreter copy again.
  Block* failed = builder_.branch(succeeded, Builder::kLikely, 1);
  std::vector<Edge> edges = {leave({})};
  builder_.block = failed;
  if (!trap(SpeculationKind::Intrinsic)) {
    invoke(graph_.address(&target), &target, arguments);
    edges.push_back(leave({}));
  }
  merge(std::move(edges));
}

} // namespace hunch::optimizer
