#include "runtime/Platform.h"

#include "bytecode/ClassFile.h"
#include "runtime/Exceptions.h"
#include "runtime/classes/ClassLoader.h"

#include <fmt/core.h>

namespace hunch::runtime {

bool Platform::linkDynamicCall(Thread& thread, Method& caller, uint32_t bci, ResolvedCall&) {
  const bool isDynamic = bytecode::Opcode{caller.code()->bytes[bci]} == bytecode::Opcode::Invokedynamic;
  throwNew(thread, "java/lang/LinkageError",
           fmt::format("{} is not supported on this platform (in {} at bci {})",
                       isDynamic ? "invokedynamic" : "calling a signature-polymorphic method", caller.qualifiedName(),
                       bci));
  return false;
}

bool Platform::resolveDynamicConstant(Thread& thread, Revision& from, uint32_t index, Value&) {
  const bytecode::ConstantTag tag = from.file->pool.tag(index);
  std::string_view kind = "Dynamic";
  if (tag == bytecode::ConstantTag::MethodType) kind = "MethodType";
  if (tag == bytecode::ConstantTag::MethodHandle) kind = "MethodHandle";
  throwNew(thread, "java/lang/LinkageError",
           fmt::format("{} constants are not supported on this platform (constant {} of {})", kind, index,
                       from.holder->externalName()));
  return false;
}

std::string Platform::describeLoader(const ClassLoader& loader) {
  if (loader.isBoot()) return "'bootstrap'";
  return loader.guest() ? classOf(loader.guest()).externalName() : "<unnamed>";
}

} // namespace hunch::runtime
