#include "optimizer/view/ClassView.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "optimizer/Stamps.h"
#include "runtime/Engine.h"
#include "runtime/Objects.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/threads/Thread.h"

namespace hunch::optimizer {

using runtime::Assumption;
using runtime::BasicType;
using runtime::Class;
using Kind = codegen::Question::Kind;

ClassView::ClassView(runtime::Thread& thread, const codegen::Intrinsics& intrinsics, codegen::LinkView& links,
                     runtime::KeptClasses& kept)
    : thread_(thread), engine_(thread.engine()), intrinsics_(intrinsics), links_(links), kept_(kept) {}

Class* ClassView::bootClass(std::string_view name) {
  return links_.use(links_.admit(runtime::findLoadedClass(engine_.bootLoader(), name), Kind::Loaded, nullptr, name));
}

Class* ClassView::arrayClassOf(const Class& component) {
  return links_.use(links_.admit(component.arrayClass.load(), Kind::HasArrayClass, component));
}

Class* ClassView::classAt(uintptr_t address) {
  const runtime::RunningScope running(thread_);
  const runtime::LoadedClasses loaded(engine_);
  const auto found = std::ranges::find(loaded, reinterpret_cast<Class*>(address));
  if (found == loaded.end()) return nullptr;
  kept_.add(**found);
  return *found;
}

ir::Stamp ClassView::declaredStamp(const Class& context, std::string_view descriptor) {
  if (bytecode::basicTypeOf(descriptor) != BasicType::Reference) return {};
  const std::string_view name = bytecode::classNameOfDescriptor(descriptor);
  Class* type = runtime::findLoadedClass(*context.loader, name);
  const ir::Stamp stamp = stampOfDeclared(links_.admit(type, Kind::Loaded, &context, name));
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
  runtime::Method* target = links_.admit(method.onlyTarget.load(), Kind::HasTarget, method);
  if (target) kept_.add(*target->holder);
  return target;
}

runtime::Method* ClassView::exactTargetAt(const runtime::Method& from, uint32_t bci, const Class* receiver) {
  if (const runtime::ResolvedCall* call = links_.callAt(from, bci)) {
    if (call->appendix) return nullptr;
    if (!call->dispatches()) return call->method;
    return receiver && receiver->isSubtypeOf(*call->method->holder) ? receiver->select(*call->method) : nullptr;
  }
  const bytecode::Instruction call = bytecode::decode(from.code()->bytes, bci);
  if (call.opcode == bytecode::Opcode::Invokedynamic || call.opcode == bytecode::Opcode::Invokespecial) return nullptr;
  const bytecode::MemberRef named = from.revision->file->pool.memberRef(call.operand);
  Class* holder = runtime::findLoadedClass(*from.holder->loader, named.className);
  holder = links_.use(links_.admit(holder, Kind::Loaded, from.holder, named.className));
  runtime::Method* method = holder ? holder->findMethod(named.name, named.descriptor) : nullptr;
  if (!method || method->isStatic() != (call.opcode == bytecode::Opcode::Invokestatic)) return nullptr;
  const bool isExact = method->isStatic() || method->flags.isPrivate() || method->flags.isFinal() ||
                       holder->flags.isFinal() || receiver == holder;
  return isExact ? method : nullptr;
}

const Assumption* ClassView::oneTargetAssumption(const runtime::Method& method) const {
  return links_.admits(method.hasOneTarget.holds(), Kind::HasOneTarget, method) ? &method.hasOneTarget : nullptr;
}

const Assumption* ClassView::unchangedAssumption(const runtime::Field& field) const {
  return links_.admits(runtime::countsAsUnchanged(field), Kind::Unchanged, field) ? &field.isUnchanged : nullptr;
}

const Assumption* ClassView::heapHasRoom() const {
  return links_.admits(engine_.heapHasRoom().holds(), Kind::HeapHasRoom) ? &engine_.heapHasRoom() : nullptr;
}

bool ClassView::isFreelyWritten(const runtime::Field& field) const {
  return links_.admits(!field.isUnchanged.holds(), Kind::FreelyWritten, field);
}

size_t ClassView::bytecodeBytesOf(const runtime::Method& method) {
  return method.code() ? method.code()->bytes.size() : 0;
}

} // namespace hunch::optimizer
