#include "bytecode/ClassWriter.h"

#include "bytecode/Descriptor.h"
#include "bytecode/StaticChecks.h"
#include "bytecode/flow/StackDepths.h"

#include <algorithm>
#include <fmt/core.h>

namespace hunch::bytecode {
namespace {

Expected<uint16_t> computeMaxStack(const Code& code, const ClassFile& classFile) {
  if (auto checked = decodeAndCheck(code, classFile); !checked) return checked.error();
  const int deepest = std::max(std::ranges::max(findStackDepths(code, classFile.pool)), 0);
  if (deepest > UINT16_MAX) return Error{"a method can have at most 65535 slots of stack"};
  return static_cast<uint16_t>(deepest);
}

Expected<void, WriteError> settleLimits(ClassDraft& draft) {
  ClassFile constants;
  constants.majorVersion = draft.majorVersion;
  auto pool = draft.pool.write(constants.bytes);
  if (!pool) return WriteError{pool.error().message};
  constants.pool = std::move(*pool);
  for (size_t i = 0; i < draft.methods.size(); ++i) {
    MethodDraft& method = draft.methods[i];
    const unsigned parameters = parameterSlotsOf(method.descriptor) + (method.flags.isStatic() ? 0 : 1);
    if (parameters > kMaxParameterSlots) return WriteError{"a method can have at most 255 slots of parameters", i};
    if (!method.code) continue;
    Code& code = *method.code;
    const Expected<uint16_t> maxStack = method.maxStack ? *method.maxStack : computeMaxStack(code, constants);
    if (!maxStack) return WriteError{maxStack.error().message, i};
    code.maxStack = *maxStack;
    code.maxLocals = method.maxLocals.value_or(std::max<unsigned>(code.maxLocals, parameters));
  }
  return {};
}

RawAttribute codeAttribute(const Code& code, std::vector<RawAttribute> attributes, ConstantPoolBuilder& pool) {
  if (!code.lines.empty()) {
    std::vector<uint8_t>& table = attributes.emplace_back("LineNumberTable").body;
    appendU2(table, code.lines.size());
    for (const auto [start, line, column] : code.lines) appendU2s(table, {start, line <= UINT16_MAX ? line : 0});
  }
  if (std::ranges::any_of(code.lines,
                          [](const LineNumber& each) { return each.line > UINT16_MAX || each.column != 0; })) {
    std::vector<uint8_t>& table = attributes.emplace_back(std::string(kSourcePositions)).body;
    appendU2(table, code.lines.size());
    for (const auto [start, line, column] : code.lines) {
      appendU2(table, start);
      appendU4(table, line);
      appendU4(table, column);
    }
  }
  if (!code.localVariables.empty()) {
    std::vector<uint8_t>& table = attributes.emplace_back("LocalVariableTable").body;
    appendU2(table, code.localVariables.size());
    for (const LocalVariable& local : code.localVariables)
      appendU2s(table,
                {local.start, local.end - local.start, pool.utf8(local.name), pool.utf8(local.descriptor), local.slot});
  }
  std::vector<uint8_t> body;
  appendU2s(body, {code.maxStack, code.maxLocals});
  appendU4(body, code.bytes.size());
  appendBytes(body, code.bytes);
  appendU2(body, code.handlers.size());
  for (const ExceptionHandler& entry : code.handlers)
    appendU2s(body, {entry.start, entry.end, entry.handler, entry.catchType});
  appendAttributes(body, attributes, pool);
  return {"Code", std::move(body)};
}

RawAttribute bootstrapAttribute(std::span<const BootstrapMethod> methods) {
  std::vector<uint8_t> body;
  appendU2(body, methods.size());
  for (const BootstrapMethod& method : methods) {
    appendU2s(body, {method.methodHandle, method.arguments.size()});
    for (const uint16_t argument : method.arguments) appendU2(body, argument);
  }
  return {"BootstrapMethods", std::move(body)};
}

void appendMember(std::vector<uint8_t>& out, const MemberDraft& member, ConstantPoolBuilder& pool) {
  appendU2s(out, {member.flags.bits, pool.utf8(member.name), pool.utf8(member.descriptor)});
  appendAttributes(out, member.attributes, pool);
}

Expected<void, WriteError> checkCounts(const ClassDraft& draft) {
  size_t arguments = 0;
  for (const BootstrapMethod& method : draft.bootstrapMethods) arguments = std::max(arguments, method.arguments.size());
  const std::pair<size_t, std::string_view> counts[] = {{draft.interfaces.size(), "interfaces"},
                                                        {draft.fields.size(), "fields"},
                                                        {draft.methods.size(), "methods"},
                                                        {draft.bootstrapMethods.size(), "bootstrap methods"},
                                                        {arguments, "arguments to a bootstrap method"}};
  for (const auto& [count, what] : counts)
    if (count > UINT16_MAX) return WriteError{fmt::format("a class can have at most 65535 {}", what)};
  return {};
}

} // namespace

void appendAttributes(std::vector<uint8_t>& out, std::span<const RawAttribute> attributes, ConstantPoolBuilder& pool) {
  appendU2(out, attributes.size());
  for (const RawAttribute& attribute : attributes) {
    appendU2(out, pool.utf8(attribute.name));
    appendU4(out, attribute.body.size());
    appendBytes(out, attribute.body);
  }
}

Expected<std::vector<uint8_t>, WriteError> writeClassFile(ClassDraft draft) {
  if (auto checked = checkCounts(draft); !checked) return checked.error();
  ConstantPoolBuilder& pool = draft.pool;

  // The pool comes first in the file, but is complete last.
  std::vector<uint8_t> body;
  appendU2s(body, {draft.flags.bits, pool.className(draft.name),
                   draft.superName.empty() ? 0U : pool.className(draft.superName), draft.interfaces.size()});
  for (const std::string& name : draft.interfaces) appendU2(body, pool.className(name));
  appendU2(body, draft.fields.size());
  for (const MemberDraft& field : draft.fields) appendMember(body, field, pool);
  if (auto settled = settleLimits(draft); !settled) return settled.error();
  appendU2(body, draft.methods.size());
  for (MethodDraft& method : draft.methods) {
    if (method.code) method.attributes.push_back(codeAttribute(*method.code, std::move(method.codeAttributes), pool));
    appendMember(body, method, pool);
  }
  if (!draft.bootstrapMethods.empty()) draft.attributes.push_back(bootstrapAttribute(draft.bootstrapMethods));
  appendAttributes(body, draft.attributes, pool);

  std::vector<uint8_t> out;
  appendU4(out, kClassFileMagic);
  appendU2s(out, {draft.minorVersion, draft.majorVersion});
  if (const auto written = pool.write(out); !written) return WriteError{written.error().message};
  appendBytes(out, body);
  return out;
}

} // namespace hunch::bytecode
