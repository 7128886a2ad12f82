#include "optimizer/build/Allocator.h"

#include "optimizer/build/calls/CallEmitter.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

/// What is allocated between two polls must fit in the heap's reserve, for thousands of threads together. Code that
/// defers collections polls at its entry, in each loop and at a return after calls, so each allocation counts once.
constexpr size_t kMostDeferredBytes = 16 * kKiB;
constexpr size_t kLargestDeferredBytes = kKiB;

} // namespace

bool Allocator::mayDeferCollection(size_t bytes) {
  Builder& builder = scope_.builder;
  if (bytes > kLargestDeferredBytes || builder.deferredBytes + bytes > kMostDeferredBytes) return false;
  builder.deferredBytes += bytes;
  return scope_.flags.DeferCollections &&
         builder.compilation.assumeThroughout(
             runtime::SpeculationKind::HeapHasRoom, scope_.view.classes.heapHasRoom(),
             [] { return "memory has never run out"; }, [] { return "memory ran out"; });
}

Node* Allocator::allocate(Op op, runtime::Class& type, Nodes inputs) {
  Node* object = scope_.graph.newNode(op, Type::Ref, inputs, NamedClass{&type});
  object->stamp = {&type, true, true};
  return effectsOf(*object).reachesSafepoint ? CallEmitter(scope_).emitThrowing(object, runtime::ResumeMode::Execute)
                                             : scope_.builder.emit(object);
}

Node* Allocator::newInstance(runtime::Class& type) {
  return allocate(mayDeferCollection(type.instanceSize) ? Op::NewYoung : Op::New, type, {});
}

Node* Allocator::newArray(runtime::Class& type, Node* length) {
  const bool isDeferred = length->isConstant() && length->bits() >= 0 &&
                          mayDeferCollection(heap::arraySize(type.elementSize, static_cast<int32_t>(length->bits())));
  return allocate(isDeferred ? Op::NewYoung : Op::NewArray, type, {length});
}

Node* Allocator::box(runtime::Class& type, Node* value) {
  Node* shared = scope_.flags.EliminateAutoBox ? scope_.view.constants.sharedBoxesOf(type) : nullptr;
  return shared && mayDeferCollection(type.instanceSize) ? allocate(Op::Box, type, {value, shared}) : nullptr;
}

} // namespace hunch::optimizer
