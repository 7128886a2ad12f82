#include "bytecode/Descriptor.h"
#include "bytecode/reader/ClassReader.h"

namespace hunch::bytecode {
namespace {

using enum ConstantTag;

// Only a module's descriptor may hold these, and that is no class.
constexpr ConstantTag kModuleTag{19};
constexpr ConstantTag kPackageTag{20};

} // namespace

void ClassReader::readConstantPool() {
  const uint16_t size = u2();
  if (size == 0) failInFile("Illegal constant pool size 0");
  std::vector<uint32_t> offsets(size);
  for (uint32_t i = 1; i < size && !failed(); ++i) {
    offsets[i] = static_cast<uint32_t>(cursor_ - file_.bytes.data());
    const uint8_t code = u1();
    const ConstantTag tag{code};
    if (tag >= MethodHandle && tag <= InvokeDynamic && !since(tag == Dynamic ? 55 : 51))
      failInFile("Class file version does not support constant tag {}", code);
    switch (tag) {
    case Utf8: take(u2()); break;
    case Class:
    case String:
    case MethodType: take(2); break;
    case MethodHandle: take(3); break;
    case Integer:
    case Float:
    case Fieldref:
    case Methodref:
    case InterfaceMethodref:
    case ConstantTag::NameAndType:
    case Dynamic:
    case InvokeDynamic: take(4); break;
    case Long:
    case Double:
      take(8);
      if (++i == size) failInFile("Invalid constant pool entry {}", i - 1);
      break;
    default:
      if (!since(53) || (tag != kModuleTag && tag != kPackageTag)) failInFile("Unknown constant tag {}", code);
      hasModuleConstants_ = true;
      take(2);
    }
  }
  if (failed()) return;
  file_.pool = ConstantPool(file_.bytes.data(), std::move(offsets));
  for (uint32_t i = 1; i < size; ++i) checkConstantLinks(i);
  if (options_.trusted) return;
  for (uint32_t i = 1; i < size && !failed(); ++i) checkConstantText(i);
}

void ClassReader::checkConstantLinks(uint32_t index) {
  const ConstantPool& pool = file_.pool;
  const auto link = [&](uint16_t target, ConstantTag tag) {
    if (pool.tag(target) != tag) failInFile("Invalid constant pool index {}", target);
  };
  switch (pool.tag(index)) {
  case Class:
  case String:
  case MethodType: link(pool.first(index), Utf8); break;
  case Fieldref:
  case Methodref:
  case InterfaceMethodref:
    link(pool.first(index), Class);
    link(pool.second(index), ConstantTag::NameAndType);
    break;
  case ConstantTag::NameAndType:
    link(pool.first(index), Utf8);
    link(pool.second(index), Utf8);
    break;
  case Dynamic:
  case InvokeDynamic: link(pool.second(index), ConstantTag::NameAndType); break;
  case MethodHandle: checkMethodHandle(index); break;
  default: break;
  }
}

void ClassReader::checkMethodHandle(uint32_t index) {
  using enum ReferenceKind;
  const auto [kind, member] = file_.pool.methodHandle(index);
  const ConstantTag tag = file_.pool.tag(member);
  bool fits = false;
  switch (kind) {
  case GetField:
  case GetStatic:
  case PutField:
  case PutStatic: fits = tag == Fieldref; break;
  case InvokeVirtual:
  case NewInvokeSpecial: fits = tag == Methodref; break;
  case InvokeStatic:
  case InvokeSpecial: fits = tag == Methodref || (tag == InterfaceMethodref && since(52)); break;
  case InvokeInterface: fits = tag == InterfaceMethodref; break;
  default: failInFile("Bad method handle kind at constant pool index {}", index);
  }
  if (!fits) failInFile("Invalid constant pool index {} for a method handle", member);
}

void ClassReader::checkConstantText(uint32_t index) {
  const ConstantPool& pool = file_.pool;
  switch (const ConstantTag tag = pool.tag(index)) {
  case Utf8:
    if (!isValidModifiedUtf8(pool.utf8(index), !since(48))) failInFile("Illegal UTF8 string in constant pool");
    break;
  case Class: {
    const std::string_view name = pool.className(index);
    if (name.starts_with('[') ? !isValidFieldDescriptor(name) : !isValidClassName(name))
      failInFile(R"(Illegal class name "{}")", name);
    break;
  }
  case Fieldref:
  case Dynamic:
  case Methodref:
  case InterfaceMethodref:
  case InvokeDynamic: {
    const auto [name, descriptor] = pool.nameAndType(pool.second(index));
    if (tag == Fieldref || tag == Dynamic)
      checkField(name, descriptor);
    else
      checkMethod(name, descriptor);
    if (tag == Methodref && name == "<clinit>") failInFile("Bad method name at constant pool index {}", index);
    break;
  }
  case MethodType: checkMethod("type", pool.methodType(index)); break;
  case MethodHandle: {
    const auto [kind, member] = pool.methodHandle(index);
    const std::string_view name = pool.memberRef(member).name;
    if (kind == ReferenceKind::NewInvokeSpecial) {
      if (name != "<init>") failInFile("Bad constructor name at constant pool index {}", member);
    } else if (kind >= ReferenceKind::InvokeVirtual && name.starts_with('<')) {
      failInFile("Bad method name at constant pool index {}", member);
    }
    break;
  }
  default: break;
  }
}

void ClassReader::checkField(std::string_view name, std::string_view descriptor) {
  if (!isValidFieldName(name)) fail(R"(Illegal field name "{}" in class {})", name, name_);
  if (!isValidFieldDescriptor(descriptor))
    fail(R"(Field "{}" in class {} has illegal signature "{}")", name, name_, descriptor);
}

void ClassReader::checkMethod(std::string_view name, std::string_view descriptor) {
  if (!isValidMethodName(name)) fail(R"(Illegal method name "{}" in class {})", name, name_);
  if (!isValidMethodDescriptor(descriptor) || (name.starts_with('<') && !descriptor.ends_with('V')) ||
      (name == "<clinit>" && since(51) && descriptor != "()V"))
    fail(R"(Method "{}" in class {} has illegal signature "{}")", name, name_, descriptor);
}

void ClassReader::checkBootstrapIndices() {
  const ConstantPool& pool = file_.pool;
  for (uint32_t i = 1; since(51) && i < pool.size(); ++i) {
    if (pool.tag(i) != Dynamic && pool.tag(i) != InvokeDynamic) continue;
    if (file_.bootstrapMethods.empty()) failInFile("Missing BootstrapMethods attribute");
    if (pool.first(i) >= file_.bootstrapMethods.size()) failInFile("Bad bootstrap method index {}", pool.first(i));
  }
}

} // namespace hunch::bytecode
