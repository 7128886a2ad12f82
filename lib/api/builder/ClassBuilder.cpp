#include "api/Text.h"
#include "api/builder/BuilderState.h"
#include "runtime/Primitives.h"

#include "api/builder/SplitMethod.h"
#include <fmt/core.h>

namespace hunch {

using api::toGuestText;

namespace {

bytecode::AccessFlags flagsOf(unsigned modifiers) {
  using namespace bytecode;
  constexpr std::pair<Modifier, uint16_t> kBits[] = {{Static, kAccStatic},
                                                     {Final, kAccFinal},
                                                     {Abstract, kAccAbstract},
                                                     {Native, kAccNative},
                                                     {Volatile, kAccVolatile},
                                                     {Synchronized, kAccSynchronized},
                                                     {Interface, kAccInterface | kAccAbstract}};
  AccessFlags flags{(modifiers & Private) != 0 ? kAccPrivate : kAccPublic};
  for (const auto [modifier, bits] : kBits) flags.bits |= (modifiers & modifier) != 0 ? bits : 0;
  return flags;
}

/// Adds the method to the class, as several if it is too long for one. Its named locals point into `method`.
void finish(const api::MethodState& method, bytecode::ClassDraft& type) {
  bytecode::MethodDraft draft{method.declaration};
  if (draft.flags.isAbstract() || draft.flags.isNative()) return type.methods.push_back(std::move(draft));
  for (const api::MethodState::Target& target : method.targets)
    if (target.firstUse && !target.isBound) method.fail("a label is used but never bound", target.firstUse);
  bytecode::CodeBuilder code = method.code;
  const bytecode::Label end = code.here();
  for (const auto& [name, descriptor, slot] : method.variables)
    code.addLocalVariable(method.start, end, slot, name, descriptor);
  Expected<bytecode::Code> finished = code.finish();
  if (!finished) {
    const Expected<bytecode::Code> whole = code.finishAnyLength();
    if (whole && whole->bytes.size() > bytecode::kMaxCodeLength) return api::splitMethod(method, *whole, type);
    method.fail(finished.error().message);
  }
  draft.code = *std::move(finished);
  type.methods.push_back(std::move(draft));
}

} // namespace

void api::appendAnnotation(std::vector<uint8_t>& body, bytecode::ConstantPoolBuilder& pool, std::string_view descriptor,
                           std::string_view label) {
  bytecode::appendU2s(body, {pool.utf8(descriptor), 1, pool.utf8("value")});
  body.push_back('s');
  bytecode::appendU2(body, pool.utf8(toGuestText(label)));
}

bytecode::MemberDraft api::declareMember(bytecode::ConstantPoolBuilder& pool, std::string name, std::string descriptor,
                                         unsigned modifiers, std::string_view label) {
  using namespace runtime::annotation;
  constexpr std::pair<Modifier, std::string_view> kAnnotations[] = {
      {Stable, kStable},         {Pure, kPure},           {ForceInline, kForceInline},
      {DontInline, kDontInline}, {TailCalls, kTailCalls}, {ProfileEachCall, kProfileEachCall},
      {Specialize, kSpecialize}, {Unroll, kUnroll}};
  bytecode::MemberDraft member{flagsOf(modifiers), std::move(name), std::move(descriptor)};
  std::vector<uint8_t> body = {0, 0};
  for (const auto& [modifier, annotation] : kAnnotations) {
    if ((modifiers & modifier) == 0) continue;
    ++body[1];
    appendAnnotation(body, pool, annotation, label);
  }
  if (body[1] != 0) member.attributes.push_back({"RuntimeVisibleAnnotations", std::move(body)});
  return member;
}

ClassBuilder::ClassBuilder(std::string_view name, const Type& super, unsigned modifiers)
    : state_(std::make_shared<api::ClassState>(Type::named(name), super)) {
  bytecode::ClassDraft& draft = state().draft;
  draft.name = toGuestText(type().className());
  draft.superName = toGuestText(super.className());
  draft.flags = flagsOf(modifiers);
  if (!draft.flags.isInterface()) draft.flags.bits |= bytecode::kAccSuper;
}

ClassBuilder::ClassBuilder(ClassBuilder&&) noexcept = default;
ClassBuilder& ClassBuilder::operator=(ClassBuilder&&) noexcept = default;
ClassBuilder::~ClassBuilder() = default;

api::ClassState& ClassBuilder::state() const {
  if (!state_) throw UsageError("The ClassBuilder has been moved from");
  return *state_;
}

const Type& ClassBuilder::type() const { return state().type; }

ClassBuilder& ClassBuilder::implements(const Type& interface) {
  state().draft.interfaces.push_back(toGuestText(interface.className()));
  return *this;
}

ClassBuilder& ClassBuilder::sourceFile(std::string_view name) {
  state().sourceFile = name;
  return *this;
}

FieldRef ClassBuilder::field(std::string_view name, const Type& type, unsigned modifiers, std::string_view label) {
  state().draft.fields.push_back(api::declareMember(state().draft.pool, api::toVariableName(name),
                                                    toGuestText(type.descriptor()), modifiers, label));
  return {state().type, std::string(name), type, (modifiers & Static) != 0};
}

MethodBuilder ClassBuilder::method(std::string_view name, const Type& result, const std::vector<Parameter>& parameters,
                                   unsigned modifiers, std::string_view label) {
  return state().addMethod(name, result, parameters, modifiers, label);
}

MethodBuilder api::ClassState::addMethod(std::string_view name, const Type& result,
                                         const std::vector<Parameter>& parameters, unsigned modifiers,
                                         std::string_view label) {
  MethodRef ref{MethodRef::Virtual, type, std::string(name), result};
  if (draft.flags.isInterface()) ref.kind = MethodRef::Interface;
  if (name == "<init>" || (modifiers & Private) != 0) ref.kind = MethodRef::Exact;
  if ((modifiers & Static) != 0) ref.kind = MethodRef::Static;
  for (const Parameter& parameter : parameters) ref.parameters.push_back(parameter.type);

  MethodState& added = methods.emplace_back(MethodState{
      *this, ref, declareMember(draft.pool, toMethodName(name), toGuestText(ref.descriptor()), modifiers, label),
      modifiers, std::string(label)});
  MethodBuilder method(std::shared_ptr<MethodState>(shared_from_this(), &added));
  if (ref.kind != MethodRef::Static) method.local("this", type);
  for (const Parameter& parameter : parameters) method.local(parameter.name, parameter.type);
  return method;
}

MethodBuilder ClassBuilder::constructor(const std::vector<Parameter>& parameters, unsigned modifiers) {
  return method("<init>", Type::Void, parameters, modifiers)
      .load("this")
      .call({MethodRef::Exact, state().super, "<init>"});
}

ClassFile ClassBuilder::build() const {
  bytecode::ClassDraft draft = state().draft;
  std::vector<const api::MethodState*> sources; // Of each method of the draft.
  for (const api::MethodState& method : state().methods) {
    finish(method, draft);
    sources.resize(draft.methods.size(), &method);
  }
  if (!state().sourceFile.empty())
    bytecode::appendU2(draft.attributes.emplace_back("SourceFile").body,
                       draft.pool.utf8(toGuestText(state().sourceFile)));
  auto bytes = bytecode::writeClassFile(std::move(draft));
  if (!bytes && bytes.error().method) sources[*bytes.error().method]->fail(bytes.error().message);
  if (!bytes)
    throw UsageError(fmt::format("{}: {}", bytecode::externalName(type().className()), bytes.error().message));
  return {type().className(), *std::move(bytes)};
}

} // namespace hunch
