#include "bytecode/Assembler.h"
#include "bytecode/assembly/Printer.h"

namespace hunch::bytecode {
namespace {

void printHeader(Printer& out, const ClassFile& file) {
  out.line(".class {}{}", Printer::flags(file.flags, kOnClass), Printer::name(file.name));
  out.line(".classversion {}{}", file.majorVersion,
           file.minorVersion == 0 ? "" : fmt::format(" {}", file.minorVersion));
  if (file.superClass != 0) out.line(".super {}", out.className(file.superClass));
  if (!file.interfaces.empty()) out.line(".implements{}", out.classList(file.interfaces));
  out.line(".source {}", file.sourceFile.empty() ? "none" : Printer::quoted(file.sourceFile));
  printCommonAttributes(out, file, "");
}

void printRelatives(Printer& out, const ClassFile& file) {
  if (file.nestHost != 0) out.line(".nesthost {}", out.className(file.nestHost));
  for (const uint16_t member : file.nestMembers) out.line(".nestmembers {}", out.className(member));
  if (file.permittedSubclasses) out.line(".permits{}", out.classList(*file.permittedSubclasses));
  if (file.enclosingMethod) {
    const auto [owner, index] = *file.enclosingMethod;
    const NameAndType method = index == 0 ? NameAndType{} : file.pool.nameAndType(index);
    out.line(".enclosing {}{}", out.className(owner),
             index == 0 ? "" : " " + Printer::method(method.name, method.descriptor));
  }
  for (const InnerClass& entry : file.innerClasses)
    out.line(".inner {}{} {} {}", Printer::flags(entry.flags, kOnInnerClass), out.className(entry.innerClass),
             entry.outerClass == 0 ? "none" : out.className(entry.outerClass),
             entry.innerName == 0 ? "none" : Printer::name(file.pool.utf8(entry.innerName)));
}

void printBootstrapMethods(Printer& out, const ClassFile& file) {
  for (size_t i = 0; i < file.bootstrapMethods.size(); ++i) {
    const auto& [handle, arguments] = file.bootstrapMethods[i];
    out.line(".bootstrap b{} {}{}", i, out.methodHandle(handle), arguments.empty() ? "" : " {");
    for (const uint16_t argument : arguments) out.line("    {}", out.loadable(argument));
    if (!arguments.empty()) out.line("}}");
  }
}

void printFields(Printer& out, const ClassFile& file) {
  if (file.recordComponents) {
    out.line("\n.record");
    for (const RecordComponent& component : *file.recordComponents) {
      out.line(".component {} {}", Printer::name(component.name), Printer::name(component.descriptor));
      printCommonAttributes(out, component, "    ");
    }
  }
  if (!file.fields.empty()) out.line("");
  for (const FieldInfo& field : file.fields) {
    out.line(".field {}{} {}{}", Printer::flags(field.flags, kOnField), Printer::name(field.name),
             Printer::name(field.descriptor),
             field.constantValue == 0 ? "" : " = " + out.loadable(field.constantValue));
    printCommonAttributes(out, field, "    ");
  }
}

void printMethod(Printer& out, const MethodInfo& method) {
  out.line("\n.method {}{}", Printer::flags(method.flags, kOnMethod), Printer::method(method.name, method.descriptor));
  if (!method.exceptions.empty()) out.line("    .throws{}", out.classList(method.exceptions));
  if (method.parameters) {
    for (const auto [name, flags] : *method.parameters)
      out.line("    .parameter {}{}", Printer::flags(flags, kOnParameter),
               out.pool().tag(name) == ConstantTag::Utf8 ? Printer::name(out.pool().utf8(name)) : "none");
  }
  printCommonAttributes(out, method, "    ");
  printMethodAnnotations(out, method);
  if (method.code) printCode(out, method);
  out.line(".end");
}

std::string printPreamble(bool isBare) {
  return fmt::format(".version {}\n.platform {}\n", kAssemblyVersion, isBare ? "bare" : "jdk");
}

Expected<std::string> printClass(const ClassFile& file) {
  Printer out(file);
  out.line("");
  printHeader(out, file);
  printRelatives(out, file);
  printBootstrapMethods(out, file);
  printFields(out, file);
  for (const MethodInfo& method : file.methods) printMethod(out, method);
  return std::move(out).finish();
}

constexpr ReadOptions kAsWritten = {.keepSubroutines = true, .enablePreview = true};

} // namespace

Expected<std::string> disassemble(std::vector<uint8_t> classFile) {
  const auto file = readClassFile(std::move(classFile), kAsWritten);
  const Expected<std::string> text = file ? printClass(*file) : Error{file.error().message};
  return text ? printPreamble(file->isForBarePlatform) + *text : text;
}

Expected<std::string> disassemble(const ClassFile& file, const MethodInfo& method) {
  Printer out(file);
  printCode(out, method);
  return std::move(out).finish();
}

Expected<std::string> disassemble(const Assembly& assembly) {
  std::string all = printPreamble(assembly.platform == Assembly::Platform::Bare);
  for (const AssembledClass& each : assembly.classes) {
    const auto file = readClassFile(each.bytes, kAsWritten);
    Expected<std::string> text = file ? printClass(*file) : Error{file.error().message};
    if (!text) return text;
    all += *text;
  }
  return all;
}

} // namespace hunch::bytecode
