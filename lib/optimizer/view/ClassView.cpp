#include "optimizer/view/ClassView.h"

#include "bytecode/Code.h"
#include "optimizer/Stamps.h"
#include "runtime/Engine.h"
#include "runtime/Objects.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/threads/Thread.h"

namespace hunch::optimizer {

using runtime::Assumption;
using runtime::BasicType;
using runtime::Class;

ClassView::ClassView(runtime::Thread& thread, const codegen::Intrinsics& intrinsics, codegen::LinkView& links,
                     runtime::KeptClasses& kept)
    : thread_(thread), engine_(thread.engine()), intrinsics_(intrinsics), links_(links), kept_(kept) {}

Class* ClassView::bootClass(std::string_view name) {
  return links_.use(runtime::findLoadedClass(engine_.bootLoader(), name));
}

Class* ClassView::arrayClassOf(const Class& component) { return links_.use(component.arrayClass); }

ir::Stamp ClassView::declaredStamp(const Class& context, std::string_view descriptor) {
  if (bytecode::basicTypeOf(descriptor) != BasicType::Reference) return {};
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  Class* type = element.front() == 'L'
                    ? runtime::findLoadedClass(*context.loader, bytecode::classNameOfDescriptor(element))
                    : &engine_.primitiveClass(bytecode::basicTypeOf(element));
  for (size_t i = 0; type && i < dimensions; ++i) type = type->arrayClass;
  const ir::Stamp stamp = stampOfDeclared(type);
  links_.use(stamp.type);
  return stamp;
}

bool ClassView::allocatesInline(const Class& type) {
  return runtime::allocatesInline(type) && links_.isInitialized(type);
}

bool ClassView::allocatesRawInline(const Class& type) {
  return runtime::allocatesRawInline(type) && links_.isInitialized(type);
}

runtime::Method* ClassView::firstTargetOf(const runtime::Method& method) {
  const runtime::RunningScope running(thread_);
  runtime::Method* target = method.onlyTarget;
  if (target) kept_.add(*target->holder);
  return target;
}

const Assumption* ClassView::hasOneTarget(const runtime::Method& method) {
  return method.hasOneTarget.holds() ? &method.hasOneTarget : nullptr;
}

const Assumption* ClassView::isUnchanged(const runtime::Field& field) {
  return runtime::countsAsUnchanged(field) ? &field.isUnchanged : nullptr;
}

const Assumption* ClassView::heapHasRoom() const {
  return engine_.heapHasRoom().holds() ? &engine_.heapHasRoom() : nullptr;
}

bool ClassView::isFreelyWritten(const runtime::Field& field) { return !field.isUnchanged.holds(); }

size_t ClassView::bytecodeBytesOf(const runtime::Method& method) {
  return method.code() ? method.code()->bytes.size() : 0;
}

} // namespace hunch::optimizer
