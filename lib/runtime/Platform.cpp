#include "runtime/Platform.h"

#include "bytecode/ClassFile.h"
#include "runtime/Exceptions.h"
#include "runtime/classes/ClassLoader.h"
#include "support/Flags.h"
#include "support/Log.h"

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

bool Platform::resolveDynamicConstant(Thread& thread, Class& from, uint32_t index, Value&) {
  const bytecode::ConstantTag tag = from.file->pool.tag(index);
  std::string_view kind = "Dynamic";
  if (tag == bytecode::ConstantTag::MethodType) kind = "MethodType";
  if (tag == bytecode::ConstantTag::MethodHandle) kind = "MethodHandle";
  throwNew(thread, "java/lang/LinkageError",
           fmt::format("{} constants are not supported on this platform (constant {} of {})", kind, index,
                       from.externalName()));
  return false;
}

std::string Platform::describeLoader(const ClassLoader& loader) {
  if (loader.isBoot()) return "'bootstrap'";
  return loader.guest() ? classOf(loader.guest()).externalName() : "<unnamed>";
}

bool announceFatalExhaustion(const Flags& flags, std::string_view className, std::string_view message) {
  if (!flags.ExitOnOutOfMemoryError || className != "java/lang/OutOfMemoryError") return false;
  printLine(fmt::format("Terminating due to java.lang.OutOfMemoryError: {}", message));
  return true;
}

} // namespace hunch::runtime
