#include "codegen/LinkView.h"

#include "bytecode/ClassFile.h"
#include "runtime/linking/ArrayResolution.h"

#include <algorithm>

namespace hunch::codegen {

using runtime::Dependency;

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
  const runtime::ResolvedCall* call = runtime::peekCall(from, bci);
  if (!call) return nullptr;
  use(call->method->holder);
  use(call->requiredInterface);
  if (call->followedUnit) record(Dependency::onUnit(*call->followedUnit));
  return call;
}

const Field* LinkView::fieldAt(const Method& from, bytecode::Opcode opcode, uint32_t index) {
  const Field* field = runtime::peekField(from, opcode, index);
  if (field) use(field->holder);
  return field;
}

Class* LinkView::classAt(const Method& from, uint32_t index) { return use(runtime::peekClass(*from.holder, index)); }

Class* LinkView::arrayClassAt(const Method& from, uint32_t bci) { return use(runtime::peekArrayClass(from, bci)); }

const runtime::Value* LinkView::constantAt(const Method& from, uint32_t index) {
  const runtime::Value* value = runtime::peekConstant(*from.holder, index);
  // The constant is then the class's mirror. Any other is held by `from`, whose body the code depends on already.
  if (value && from.holder->file->pool.tag(index) == bytecode::ConstantTag::Class) classAt(from, index);
  return value;
}

bool LinkView::isInitialized(const Class& type) {
  if (!type.isInitialized()) return false;
  record(Dependency::onInitialization(type));
  return true;
}

bool LinkView::isLinked(const Class& type) {
  if (type.state == runtime::ClassState::Loaded) return false;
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
