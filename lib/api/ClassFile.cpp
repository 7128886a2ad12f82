#include "hunch/ClassFile.h"

#include "api/Text.h"
#include "bytecode/Assembler.h"
#include "bytecode/ClassFile.h"
#include "support/files/InputFile.h"
#include "support/files/ReplaceFile.h"

namespace hunch {

namespace {

bytecode::Assembly toAssembly(const std::vector<ClassFile>& classes, Platform platform) {
  using Target = bytecode::Assembly::Platform;
  bytecode::Assembly assembly{platform == Platform::Bare ? Target::Bare : Target::Jdk};
  for (const ClassFile& each : classes) assembly.classes.push_back({api::toGuestText(each.name), each.bytes});
  return assembly;
}

} // namespace

std::vector<ClassFile> assemble(std::string_view text, std::string_view fileName) {
  bytecode::Assembly assembly = api::orRefuse(bytecode::assemble(text, fileName));
  std::vector<ClassFile> classes;
  classes.reserve(assembly.classes.size());
  for (auto& [name, bytes] : assembly.classes) classes.push_back({bytecode::toStandardUtf8(name), std::move(bytes)});
  return classes;
}

std::string disassemble(const std::vector<ClassFile>& classes, Platform platform) {
  return api::orRefuse(bytecode::disassemble(toAssembly(classes, platform)));
}

void saveClasses(const std::vector<ClassFile>& classes, const std::string& directory) {
  api::orRefuse(bytecode::writeClasses(toAssembly(classes, Platform::Bare), directory));
}

void saveAssembly(const std::vector<ClassFile>& classes, const std::string& path, Platform platform) {
  api::orRefuse(replaceFile(path, disassemble(classes, platform)));
}

ClassFile loadClassFile(const std::string& path) {
  const std::string bytes = api::orRefuse(readFile(path));
  const auto file = bytecode::readClassFile({bytes.begin(), bytes.end()});
  if (!file) throw UsageError(path + ": " + file.error().message);
  return {bytecode::toStandardUtf8(file->name), {bytes.begin(), bytes.end()}};
}

} // namespace hunch
