#include "codegen/LinkView.h"

#include "bytecode/ClassFile.h"
#include "runtime/linking/ArrayResolution.h"

#include "runtime/Engine.h"
#include "runtime/guests/Guests.h"
#include <algorithm>

namespace hunch::codegen {

using runtime::Dependency;
using Kind = Question::Kind;

bool LinkView::mayRewriteElement(const Method& from, uint32_t bci) {
  return from.holder->engine->guests().stableStores.mayRewrite(from, bci);
}

Class* LinkView::use(Class* type) {
  if (type) record(Dependency::onClass(*type));
  return type;
}

const runtime::MethodBody& LinkView::useBodyOf(const MethodVersion& version) {
  use(version.method->holder);
  record(Dependency::onBody(*version.body));
  return *version.body;
}

const runtime::ResolvedCall* LinkView::callAt(const Method& from, uint32_t bci) {
  const runtime::ResolvedCall* call = admit(runtime::peekCall(from, bci), Kind::Call, from, bci);
  if (!call) return nullptr;
  use(call->method->holder);
  use(call->requiredInterface);
  if (call->followedUnit) record(Dependency::onUnit(*call->followedUnit));
  return call;
}

const Field* LinkView::fieldAt(const Method& from, bytecode::Opcode opcode, uint32_t index) {
  const uint32_t access = (index << Question::kOpcodeBits) | static_cast<uint8_t>(opcode);
  const Field* field = admit(runtime::peekField(from, opcode, index), Kind::FieldAccess, from, access);
  if (field) use(field->holder);
  return field;
}

Class* LinkView::classAt(const Method& from, uint32_t index) {
  return use(admit(runtime::peekClass(*from.revision, index), Kind::NamedClass, *from.holder, index));
}

Class* LinkView::arrayClassAt(const Method& from, uint32_t bci) {
  return use(admit(runtime::peekArrayClass(from, bci), Kind::NewArray, from, bci));
}

const runtime::Value* LinkView::constantAt(const Method& from, uint32_t index) {
  const runtime::Value* value =
      admit(runtime::peekConstant(*from.revision, index), Kind::Constant, *from.holder, index);
  // The constant is then the class's mirror. Any other is held by `from`, whose body the code depends on already.
  if (value && from.revision->file->pool.tag(index) == bytecode::ConstantTag::Class)
    use(runtime::peekClass(*from.revision, index));
  return value;
}

bool LinkView::isInitialized(const Class& type) {
  if (!admits(type.isInitialized(), Kind::Initialized, type)) return false;
  record(Dependency::onInitialization(type));
  return true;
}

bool LinkView::isLinked(const Class& type) {
  if (!admits(type.state != runtime::ClassState::Loaded, Kind::Linked, type)) return false;
  record(Dependency::onClass(type));
  return true;
}

void LinkView::rollBack(size_t checkpoint) {
  dependencies_.erase(dependencies_.begin() + static_cast<ptrdiff_t>(checkpoint), dependencies_.end());
}

std::vector<Dependency> LinkView::dependencies() const {
  std::vector<Dependency> sorted = dependencies_;
  std::ranges::sort(sorted);
  return {sorted.begin(), std::unique(sorted.begin(), sorted.end())};
}

} // namespace hunch::codegen
